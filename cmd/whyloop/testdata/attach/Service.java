package demo;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** Goes wrong as each line of its input says, prints nothing of it, and answers with the line. */
public class Service {
    static int price(int sku) { return discount(sku) + 1; }

    static int discount(int sku) { return price(sku) / 10; }

    static void priceQuietly() {
        try {
            price(1);
        } catch (Throwable ignored) {
        }
    }

    static int weight(int sku) { return weight(sku) + 1; }

    static void reconnect(int attempt) throws InterruptedException {
        Thread.sleep(attempt < 1500 ? 0 : 100);
        reconnect(attempt + 1);
    }

    static void transfer(Lock from, Lock to, CountDownLatch bothHoldOne) throws InterruptedException {
        from.lock();
        bothHoldOne.countDown();
        bothHoldOne.await();
        to.lock();
    }

    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newCachedThreadPool();
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = in.readLine()) != null; System.out.println(line)) {
            if (line.equals("swallow")) {
                priceQuietly();
            } else if (line.equals("submit")) {
                Future<?> result = pool.submit(() -> weight(1));
                while (!result.isDone()) Thread.sleep(10);
            } else if (line.equals("runaway")) {
                pool.submit(() -> { reconnect(0); return null; });
            } else if (line.equals("deadlock")) {
                Lock a = new ReentrantLock(), b = new ReentrantLock();
                CountDownLatch latch = new CountDownLatch(2);
                pool.submit(() -> { transfer(a, b, latch); return null; });
                pool.submit(() -> { transfer(b, a, latch); return null; });
            }
        }
        System.exit(0);
    }
}
