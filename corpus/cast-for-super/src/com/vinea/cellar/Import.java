package com.vinea.cellar;

public class Import {

    public static void main(String[] args) {
        new BottleRepository().save("Barolo 2016");
    }
}
