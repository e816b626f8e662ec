package com.example.library;

record Book(String title, Author author) {
    @Override
    public boolean equals(Object other) {
        return other instanceof Book that && title.equals(that.title);
    }

    @Override
    public int hashCode() {
        return title.hashCode();
    }
}
