package com.example.lexer;

import java.util.regex.Pattern;

public class Literals {

    private static final Pattern QUOTED = Pattern.compile("'(?:[^'\\\\]|\\\\.)*'");

    public static void main(String[] args) {
        System.out.println(isQuoted("'" + "x".repeat(20_000) + "'"));
    }

    static boolean isQuoted(String text) {
        return QUOTED.matcher(text).matches();
    }
}
