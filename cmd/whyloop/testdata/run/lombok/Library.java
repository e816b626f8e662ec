package demo;

import java.util.ArrayList;
import java.util.List;
import lombok.Data;
import lombok.ToString;

/** A Lombok class and a record that print each other. */
public class Library {
    record Book(String title, Author author) {}

    @Data
    static class Author {
        @ToString.Exclude
        private Book debut;
        private final List<Book> books = new ArrayList<>();
    }

    public static void main(String[] args) {
        Author author = new Author();
        author.getBooks().add(new Book("Loops", author));
        System.out.println(author);
    }
}
