package com.example.media;

class Codecs {

    static final String FORMAT;

    static {
        WarmUp.BOTH_STARTED.arriveAndAwaitAdvance();
        FORMAT = Formats.preferred();
    }

    static String preferred() {
        return "opus";
    }
}
