package com.example.shop;

public class Checkout {

    public static void main(String[] args) {
        Customer customer = new Customer("C-17");
        Order order = new Order(1001, customer);
        customer.add(order);
        System.out.println("placed " + order);
    }
}
