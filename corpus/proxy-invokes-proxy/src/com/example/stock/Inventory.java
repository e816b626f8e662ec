package com.example.stock;

public interface Inventory {
    int available(String sku);
}
