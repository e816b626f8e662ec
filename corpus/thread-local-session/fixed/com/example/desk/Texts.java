package com.example.desk;

import java.util.Locale;

class Texts {

    static String welcome(Locale locale) {
        return locale.equals(Locale.FRENCH) ? "Bienvenue" : "Welcome";
    }
}
