package com.example.stock;

public class Warehouse {

    public static void main(String[] args) {
        Inventory inventory = Timing.around(sku -> 12);
        System.out.println(inventory.available("A-1") + " in stock");
    }
}
