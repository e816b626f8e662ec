package com.example.audit;

public class Nightly {

    public static void main(String[] args) {
        new Journal().append("batch closed");
    }
}
