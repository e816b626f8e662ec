package net.tern.engine;

public class Tally {

    static long created;

    public static void record() {
        created++;
    }
}
