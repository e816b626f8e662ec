package com.example.calendar;

class Holidays {

    static final int NEW_YEAR = observed(6);

    private static int observed(int weekday) {
        return weekday < 6 ? weekday : 1;
    }
}
