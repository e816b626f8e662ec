package com.example.clinic;

import java.util.ArrayList;
import java.util.List;

class Appointments {

    private final Reminders reminders = new Reminders(this);
    private final List<String> slots = new ArrayList<>();

    void book(String slot) {
        slots.add(slot);
        reminders.announce();
    }

    int count() {
        return slots.size();
    }
}
