package com.example.audit;

class ErrorHandler {

    private final Journal journal;

    ErrorHandler(Journal journal) {
        this.journal = journal;
    }

    void handleError(Exception error) {
        journal.append(error.getMessage());
    }
}
