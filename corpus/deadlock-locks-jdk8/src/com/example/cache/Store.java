package com.example.cache;

import java.util.concurrent.Phaser;
import java.util.concurrent.locks.ReentrantLock;

public class Store {

    private static final ReentrantLock INDEX = new ReentrantLock();
    private static final ReentrantLock DATA = new ReentrantLock();
    private static final Phaser BOTH_LOCKED = new Phaser(2);

    public static void main(String[] args) throws InterruptedException {
        new Thread(() -> update(INDEX, DATA), "evictor").start();
        new Thread(() -> update(DATA, INDEX), "writer").start();
        while (!INDEX.hasQueuedThreads() || !DATA.hasQueuedThreads()) {
            Thread.sleep(10);
        }
        System.out.println("working");
    }

    private static void update(ReentrantLock outer, ReentrantLock inner) {
        outer.lock();
        try {
            BOTH_LOCKED.arriveAndAwaitAdvance();
            inner.lock();
            inner.unlock();
        } finally {
            outer.unlock();
        }
    }
}
