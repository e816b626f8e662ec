package com.example.queue;

public class Worker {

    public static void main(String[] args) {
        System.out.println(new BrokerClient().connect() ? "connected" : "gave up");
    }
}
