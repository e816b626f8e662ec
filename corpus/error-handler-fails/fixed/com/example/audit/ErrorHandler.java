package com.example.audit;

class ErrorHandler {

    private final Journal journal;
    private boolean handling;

    ErrorHandler(Journal journal) {
        this.journal = journal;
    }

    void handleError(Exception error) {
        if (handling) {
            System.err.println("not recorded: " + error.getMessage());
            return;
        }
        handling = true;
        try {
            journal.append(error.getMessage());
        } finally {
            handling = false;
        }
    }
}
