package com.example.profile;

public class Page {

    public static void main(String[] args) {
        System.out.println(new AccountView(new Account()).getDisplayName());
    }
}
