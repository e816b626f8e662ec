package com.example.audit;

import java.io.IOException;

class Journal {

    private final ErrorHandler errors = new ErrorHandler(this);

    void append(String entry) {
        try {
            write(entry);
        } catch (IOException e) {
            errors.handleError(e);
        }
    }

    private void write(String entry) throws IOException {
        throw new IOException("No space left on device");
    }
}
