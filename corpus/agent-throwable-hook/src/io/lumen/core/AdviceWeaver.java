package io.lumen.core;

public class AdviceWeaver {

    static long created;

    public static void methodOnBegin() {
        created++;
    }
}
