package com.example.desk;

import java.util.Locale;

class Texts {

    static String welcome() {
        return Session.current().locale().equals(Locale.FRENCH) ? "Bienvenue" : "Welcome";
    }
}
