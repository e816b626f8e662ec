package com.acme.sc

object Programs {
  def scalaTail(): Unit = new Calc().sum(5000000, 0)
  def scalaList(): Unit = new Calc().len(List.range(0, 200000))
  def scalaLazy(): Unit = new Config().url
  def scalaImplicit(): Unit = Ids.toId("x")
  def scalaTrait(): Unit = new Loud().greet("x")
  def scalaWalk(): Unit = { val f = new Folder; f.children = List(f); f.size }
}

class Calc {
  def sum(n: Long, acc: Long): Long =
    if (n == 0) acc else sum(n - 1, acc + n)
  def len(xs: List[Int]): Int =
    if (xs.isEmpty) 0 else 1 + len(xs.tail)
}

class Config {
  lazy val host: String = url.takeWhile(_ != ':')
  lazy val url: String = host + ":80"
}

case class Id(text: String)

object Ids {
  implicit def toId(text: String): Id = { val id: Id = text; id.copy() }
}

trait Greeter {
  def greet(name: String): String = name
}

class Loud extends Greeter {
  override def greet(name: String): String = greet(name).toUpperCase
}

class Folder {
  var children: List[Folder] = Nil
  def size: Int = 1 + children.map(_.size).sum
}
