package com.example.billing;

import com.fasterxml.jackson.annotation.JsonBackReference;

public class InvoiceLine {

    @JsonBackReference
    public final Invoice invoice;

    public final int cents;

    InvoiceLine(Invoice invoice, int cents) {
        this.invoice = invoice;
        this.cents = cents;
    }
}
