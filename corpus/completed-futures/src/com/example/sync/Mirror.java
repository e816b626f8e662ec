package com.example.sync;

public class Mirror {

    public static void main(String[] args) {
        System.out.println(new Pager().countFrom(0).join() + " pages");
    }
}
