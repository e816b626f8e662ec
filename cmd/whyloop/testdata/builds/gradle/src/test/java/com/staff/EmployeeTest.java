package com.staff;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class EmployeeTest {
    @Test
    void countsLevelsAfterASwap() {
        Employee ada = new Employee();
        Employee bo = new Employee();
        ada.manager = bo;
        bo.manager = ada;
        assertEquals(1, ada.level());
    }

    @Test
    void startsAtTheTop() {
        assertEquals(0, new Employee().level());
    }
}
