package com.example.library;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

class Author {

    final long id;
    final List<Book> books = new ArrayList<>();

    Author(long id) {
        this.id = id;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Author that && id == that.id && books.equals(that.books);
    }

    @Override
    public int hashCode() {
        return Objects.hash(id, books);
    }
}
