package com.example.billing;

public class InvoiceLine {

    public final Invoice invoice;
    public final int cents;

    InvoiceLine(Invoice invoice, int cents) {
        this.invoice = invoice;
        this.cents = cents;
    }
}
