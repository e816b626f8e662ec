package com.example.clinic;

class Reminders {

    private final Appointments appointments = new Appointments();

    void announce() {
        System.out.println(appointments.count() + " booked");
    }
}
