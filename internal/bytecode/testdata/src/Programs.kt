package com.acme.kt

fun kotlinGetter() { User().name }
fun kotlinSetter() { User().email = "X" }
fun kotlinLazy() { Config().url }
fun kotlinTail() { Sums.sum(5_000_000) }
fun kotlinExtension() { with(Sums) { "a".toSlug() } }
fun kotlinSuper() { Screen().resume(1) }
fun kotlinInlineWalk() { Folder().apply { children += this }.size() }
fun kotlinData() { Author("a").apply { books += Book("b", this) }.toString() }

class User {
    val name: String
        get() = name.trim()
    var email: String
        get() = ""
        set(value) {
            email = value.lowercase()
        }
}

class Config {
    val host: String by lazy { url.substringBefore(':') }
    val url: String by lazy { "$host:80" }
}

object Sums {
    fun sum(n: Long, acc: Long = 0): Long =
        if (n <= 0L) acc else sum(n - 1, acc + n)

    fun String.toSlug(): String = lowercase().toSlug()
}

open class View {
    open fun resume(state: Int, animate: Boolean = true) {}
}

class Screen : View() {
    override fun resume(state: Int, animate: Boolean) {
        resume(state)
    }
}

class Folder {
    val children = mutableListOf<Folder>()
    fun size(): Int = 1 + children.sumOf { it.size() }
}

data class Author(val name: String, val books: MutableList<Book> = mutableListOf())

data class Book(val title: String, val author: Author)
