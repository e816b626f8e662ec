package com.example.desk;

public class Login {

    public static void main(String[] args) {
        System.out.println(Session.current().greeting());
    }
}
