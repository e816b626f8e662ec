package com.example.billing;

import com.fasterxml.jackson.annotation.JsonManagedReference;
import java.util.ArrayList;
import java.util.List;

public class Invoice {

    @JsonManagedReference
    public final List<InvoiceLine> lines = new ArrayList<>();
}
