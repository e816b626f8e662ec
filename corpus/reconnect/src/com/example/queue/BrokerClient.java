package com.example.queue;

import java.io.IOException;

class BrokerClient {

    private int failures;

    boolean connect() {
        try {
            handshake();
            return true;
        } catch (IOException e) {
            return reconnect();
        }
    }

    private boolean reconnect() {
        failures++;
        return connect();
    }

    private void handshake() throws IOException {
        throw new IOException("Connection refused");
    }
}
