package com.example.clinic;

public class FrontDesk {

    public static void main(String[] args) {
        new Reminders().appointments.book("09:30");
    }
}
