package com.example.clinic;

class Reminders {

    private final Appointments appointments;

    Reminders(Appointments appointments) {
        this.appointments = appointments;
    }

    void announce() {
        System.out.println(appointments.count() + " booked");
    }
}
