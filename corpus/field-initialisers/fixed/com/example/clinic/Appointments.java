package com.example.clinic;

import java.util.ArrayList;
import java.util.List;

class Appointments {

    private final Reminders reminders;
    private final List<String> slots = new ArrayList<>();

    Appointments(Reminders reminders) {
        this.reminders = reminders;
    }

    void book(String slot) {
        slots.add(slot);
        reminders.announce();
    }

    int count() {
        return slots.size();
    }
}
