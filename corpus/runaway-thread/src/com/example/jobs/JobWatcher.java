package com.example.jobs;

import java.util.concurrent.locks.LockSupport;

class JobWatcher {

    private volatile boolean done;

    void pollUntilDone(int attempt) {
        if (done) {
            return;
        }
        if (attempt == 2000) {
            System.out.println("still waiting");
        }
        LockSupport.parkNanos(attempt < 2000 ? 1_000 : 1_000_000_000);
        pollUntilDone(attempt + 1);
    }
}
