package com.example.solver;

public class Tuner {

    public static void main(String[] args) throws InterruptedException {
        Thread.ofVirtual().name("tuner").start(() -> Estimate.refine(1, 0)).join();
    }
}
