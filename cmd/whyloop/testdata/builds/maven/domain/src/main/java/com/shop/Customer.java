package com.shop;

import java.util.ArrayList;
import java.util.List;

public class Customer {
    final List<Order> orders = new ArrayList<>();

    @Override
    public String toString() {
        return "Customer with " + orders;
    }
}
