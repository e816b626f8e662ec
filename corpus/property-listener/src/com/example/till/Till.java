package com.example.till;

public class Till {

    public static void main(String[] args) {
        Item item = new Item();
        item.addListener(new TaxListener(item));
        item.setCents(500);
        System.out.println(item.getCents() + " cents");
    }
}
