package com.vinea.cellar;

public class Import {

    public static void main(String[] args) {
        BottleRepository bottles = new BottleRepository();
        bottles.save("Barolo 2016");
        System.out.println(bottles.rows);
    }
}
