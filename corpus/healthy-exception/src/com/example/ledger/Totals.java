package com.example.ledger;

import java.util.Arrays;

public class Totals {

    public static void main(String[] args) {
        String[] amounts = new String[200];
        Arrays.fill(amounts, "10");
        amounts[120] = "ten";
        try {
            System.out.println(sum(amounts, 0));
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("bad ledger", e);
        }
    }

    private static int sum(String[] amounts, int from) {
        return from == amounts.length ? 0 : Integer.parseInt(amounts[from]) + sum(amounts, from + 1);
    }
}
