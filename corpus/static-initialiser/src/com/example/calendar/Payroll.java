package com.example.calendar;

public class Payroll {

    public static void main(String[] args) {
        for (int run = 0; run < 3; run++) {
            try {
                System.out.println(Holidays.NEW_YEAR);
            } catch (Error e) {
                e.printStackTrace();
            }
        }
    }
}
