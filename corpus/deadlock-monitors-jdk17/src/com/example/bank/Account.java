package com.example.bank;

import java.util.concurrent.Phaser;

class Account {

    private static final Phaser BOTH_LOCKED = new Phaser(2);

    private long cents;

    synchronized void transferTo(Account other, long amount) {
        cents -= amount;
        BOTH_LOCKED.arriveAndAwaitAdvance();
        other.deposit(amount);
    }

    synchronized void deposit(long amount) {
        cents += amount;
    }
}
