package com.shop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;

import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;

@SpringBootTest
class ReceiptsTest {
    @Autowired Receipts receipts;

    @Test
    void printsAnOrder() {
        assertNotNull(receipts.print(new Order(new Customer())));
    }

    @Test
    void printsACustomer() {
        Customer customer = new Customer();
        new Order(customer);
        assertNotNull(receipts.print(customer));
    }

    @Test
    void printsANewCustomer() {
        assertEquals("Receipt: Customer with []", receipts.print(new Customer()));
    }
}
