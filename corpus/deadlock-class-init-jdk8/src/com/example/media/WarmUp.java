package com.example.media;

import java.util.concurrent.Phaser;

public class WarmUp {

    static final Phaser BOTH_STARTED = new Phaser(3);

    public static void main(String[] args) throws InterruptedException {
        new Thread(() -> Codecs.preferred(), "warm-codecs").start();
        new Thread(() -> Formats.preferred(), "warm-formats").start();
        BOTH_STARTED.arriveAndAwaitAdvance();
        // No thread state shows a wait for a class.
        Thread.sleep(1000);
        System.out.println("warming up");
    }
}
