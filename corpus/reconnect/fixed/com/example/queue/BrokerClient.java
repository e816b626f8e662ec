package com.example.queue;

import java.io.IOException;

class BrokerClient {

    private static final int MAX_ATTEMPTS = 5;

    private int failures;

    boolean connect() {
        for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
            try {
                handshake();
                return true;
            } catch (IOException e) {
                failures++;
            }
        }
        return false;
    }

    private void handshake() throws IOException {
        throw new IOException("Connection refused");
    }
}
