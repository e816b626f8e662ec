package com.shop.stock;

public class Shelf {
    private final String label = "A1";

    public String getLabel() {
        return getLabel();
    }
}
