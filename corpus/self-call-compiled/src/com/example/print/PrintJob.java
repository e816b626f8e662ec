package com.example.print;

public class PrintJob {

    public static void main(String[] args) {
        System.out.println(Booklet.sheetsFor(7) + " sheets");
    }
}
