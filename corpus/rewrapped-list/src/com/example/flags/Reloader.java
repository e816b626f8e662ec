package com.example.flags;

public class Reloader {

    public static void main(String[] args) {
        Features features = new Features();
        for (int i = 0; i < 100_000; i++) {
            features.reload();
        }
        System.out.println(features.isOn("search"));
    }
}
