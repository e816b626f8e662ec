package com.example.desk;

import java.util.Locale;

record Session(Locale locale, String greeting) {
    private static final ThreadLocal<Session> CURRENT = ThreadLocal.withInitial(Session::open);

    static Session current() {
        return CURRENT.get();
    }

    private static Session open() {
        return new Session(Locale.FRENCH, Texts.welcome(Locale.FRENCH));
    }
}
