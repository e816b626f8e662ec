package com.example.sync;

import java.util.concurrent.CompletableFuture;

class Pager {

    private static final int PAGES = 20_000;

    CompletableFuture<Integer> countFrom(int page) {
        return fetch(page).thenComposeAsync(more ->
            more ? countFrom(page + 1) : CompletableFuture.completedFuture(page)
        );
    }

    private CompletableFuture<Boolean> fetch(int page) {
        return CompletableFuture.completedFuture(page < PAGES);
    }
}
