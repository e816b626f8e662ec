package com.example.clinic;

public class FrontDesk {

    public static void main(String[] args) {
        new Appointments().book("09:30");
    }
}
