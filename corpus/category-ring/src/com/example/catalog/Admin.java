package com.example.catalog;

public class Admin {

    public static void main(String[] args) {
        Category garden = new Category("garden");
        Category tools = new Category("tools");
        tools.moveUnder(garden);
        try {
            garden.moveUnder(tools);
        } catch (IllegalArgumentException e) {
            System.out.println("refused: " + e.getMessage());
        }
        System.out.println(tools.getRoot().name());
    }
}
