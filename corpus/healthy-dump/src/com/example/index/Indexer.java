package com.example.index;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;

public class Indexer {

    private static final CountDownLatch BUSY = new CountDownLatch(2);

    public static void main(String[] args) throws InterruptedException {
        new Thread(() -> sort(0, 1 << 24), "sorter").start();
        new Thread(() -> visitFolder(20), "walker").start();
        BUSY.await();
        System.out.println("indexing");
    }

    private static void sort(int from, int to) {
        if (to - from < 2) {
            awaitDisk();
            return;
        }
        int middle = (from + to) >>> 1;
        sort(from, middle);
        sort(middle, to);
    }

    private static void visitFolder(int levels) {
        if (levels == 0) {
            awaitDisk();
            return;
        }
        visitChildren(levels);
    }

    private static void visitChildren(int levels) {
        visitFolder(levels - 1);
    }

    private static void awaitDisk() {
        BUSY.countDown();
        while (true) {
            LockSupport.park();
        }
    }
}
