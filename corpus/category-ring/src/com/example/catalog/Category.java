package com.example.catalog;

class Category {

    private final String name;
    private Category parent;

    Category(String name) {
        this.name = name;
    }

    void moveUnder(Category target) {
        parent = target;
    }

    Category getRoot() {
        return parent == null ? this : parent.getRoot();
    }

    String name() {
        return name;
    }
}
