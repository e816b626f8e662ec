package com.example.notation;

import java.util.Random;

public class Upload {

    public static void main(String[] args) {
        try {
            System.out.println(new DocumentParser(nested(20_000)).parseValue().getClass());
        } catch (IllegalArgumentException e) {
            System.out.println("refused: " + e.getMessage());
        }
    }

    private static String nested(int levels) {
        Random random = new Random(1);
        StringBuilder opening = new StringBuilder();
        StringBuilder closing = new StringBuilder();
        for (int i = 0; i < levels; i++) {
            boolean list = random.nextBoolean();
            opening.append(list ? "[" : "{k");
            closing.append(list ? ']' : '}');
        }
        return opening + "0" + closing.reverse();
    }
}
