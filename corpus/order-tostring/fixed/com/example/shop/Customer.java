package com.example.shop;

import java.util.ArrayList;
import java.util.List;

class Customer {

    private final String id;
    private final List<Order> orders = new ArrayList<>();

    Customer(String id) {
        this.id = id;
    }

    String id() {
        return id;
    }

    void add(Order order) {
        orders.add(order);
    }

    @Override
    public String toString() {
        return "Customer{id=" + id + ", orders=" + orders + "}";
    }
}
