package com.example.meter;

public class Readings {

    public static void main(String[] args) {
        IllegalStateException last = null;
        for (int reading = 0; reading < 100; reading++) {
            last = new IllegalStateException("reading " + reading);
        }
        System.out.println(last.getMessage());
    }
}
