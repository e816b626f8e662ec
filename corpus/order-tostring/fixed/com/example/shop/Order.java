package com.example.shop;

class Order {

    private final long number;
    private final Customer customer;

    Order(long number, Customer customer) {
        this.number = number;
        this.customer = customer;
    }

    @Override
    public String toString() {
        return "Order{number=" + number + ", customer=" + customer.id() + "}";
    }
}
