package com.example.library;

import java.util.HashSet;
import java.util.Set;

public class Catalogue {

    public static void main(String[] args) {
        Author author = new Author(7);
        author.books.add(new Book("Tides", author));
        Set<Author> authors = new HashSet<>();
        authors.add(author);
        System.out.println(authors.size() + " author");
    }
}
