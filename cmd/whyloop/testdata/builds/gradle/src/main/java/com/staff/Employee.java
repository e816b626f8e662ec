package com.staff;

public class Employee {
    Employee manager;

    public int level() {
        return manager == null ? 0 : manager.level() + 1;
    }
}
