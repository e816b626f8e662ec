package com.example.archive;

import java.io.IOException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

public class Backup {

    public static void main(String[] args) throws InterruptedException {
        ExecutorService pool = Executors.newSingleThreadExecutor();
        try {
            System.out.println(pool.submit(() -> Names.escape("R&D")).get());
        } catch (ExecutionException e) {
            IllegalStateException failure = new IllegalStateException("backup failed\nthe archive is incomplete", e);
            failure.addSuppressed(new IOException("could not roll back", failure));
            throw failure;
        } finally {
            pool.shutdown();
        }
    }
}
