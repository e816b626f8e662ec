package com.example.calendar;

class Holidays {

    static final int NEW_YEAR = observed(6);

    private static int observed(int weekday) {
        return weekday < 6 ? weekday : moveOffWeekend(weekday);
    }

    private static int moveOffWeekend(int weekday) {
        return observed(weekday == 6 ? 7 : 1);
    }
}
