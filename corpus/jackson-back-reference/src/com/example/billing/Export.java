package com.example.billing;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;

public class Export {

    public static void main(String[] args) throws IOException {
        Invoice invoice = new Invoice();
        invoice.lines.add(new InvoiceLine(invoice, 1250));
        System.out.println(new ObjectMapper().writeValueAsString(invoice));
    }
}
