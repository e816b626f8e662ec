package com.example.bank;

public class Transfers {

    public static void main(String[] args) throws InterruptedException {
        Account savings = new Account();
        Account current = new Account();
        Thread first = new Thread(() -> savings.transferTo(current, 10), "transfer-1");
        Thread second = new Thread(() -> current.transferTo(savings, 20), "transfer-2");
        first.start();
        second.start();
        while (first.getState() != Thread.State.BLOCKED || second.getState() != Thread.State.BLOCKED) {
            Thread.sleep(10);
        }
        System.out.println("transferring");
    }
}
