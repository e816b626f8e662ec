package com.shop;

public class Order {
    private final Customer customer;

    public Order(Customer customer) {
        this.customer = customer;
        customer.orders.add(this);
    }

    @Override
    public String toString() {
        return "Order of " + customer;
    }
}
