package com.example.library;

import java.util.ArrayList;
import java.util.List;

class Author {

    final long id;
    final List<Book> books = new ArrayList<>();

    Author(long id) {
        this.id = id;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Author that && id == that.id;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(id);
    }
}
