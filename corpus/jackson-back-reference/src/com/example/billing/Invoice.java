package com.example.billing;

import java.util.ArrayList;
import java.util.List;

public class Invoice {

    public final List<InvoiceLine> lines = new ArrayList<>();
}
