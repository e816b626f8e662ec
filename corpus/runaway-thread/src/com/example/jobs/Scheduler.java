package com.example.jobs;

public class Scheduler {

    public static void main(String[] args) {
        new Thread(() -> new JobWatcher().pollUntilDone(0), "job-watcher").start();
    }
}
