package com.example.profile;

class Account {

    String getDisplayName() {
        return "guest";
    }
}
