package com.example.media;

class Formats {

    static final String CODEC;

    static {
        WarmUp.BOTH_STARTED.arriveAndAwaitAdvance();
        CODEC = Codecs.preferred();
    }

    static String preferred() {
        return "ogg";
    }
}
