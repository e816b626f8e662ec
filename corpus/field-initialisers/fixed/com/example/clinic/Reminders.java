package com.example.clinic;

class Reminders {

    final Appointments appointments = new Appointments(this);

    void announce() {
        System.out.println(appointments.count() + " booked");
    }
}
