package com.example.edge;

import java.util.Iterator;

class FilterChain {

    private final Iterator<BlockFilter> filters;
    private final NotFoundPage fallback;

    FilterChain(Iterator<BlockFilter> filters, NotFoundPage fallback) {
        this.filters = filters;
        this.fallback = fallback;
    }

    int proceed(String path) {
        if (filters.hasNext()) {
            return filters.next().filter(path, this);
        }
        return fallback.redirect(path);
    }
}
