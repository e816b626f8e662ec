package com.example.solver;

class Estimate {

    static double refine(double guess, int round) {
        if (guess * guess == 2) {
            return guess;
        }
        if (round == 2000) {
            System.out.println("refining");
        }
        if (round >= 2000) {
            simulate();
        }
        return refine((guess + 2 / guess) / 2, round + 1);
    }

    /** Keeps the processor busy for a second, so that the thread stays mounted. */
    private static void simulate() {
        long end = System.nanoTime() + 1_000_000_000;
        while (System.nanoTime() < end) {
            Thread.onSpinWait();
        }
    }
}
