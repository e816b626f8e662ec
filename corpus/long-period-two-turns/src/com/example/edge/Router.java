package com.example.edge;

import java.util.List;

class Router {

    private final List<BlockFilter> filters;

    Router(List<BlockFilter> filters) {
        this.filters = filters;
    }

    int route(String path) {
        return new FilterChain(filters.iterator(), new NotFoundPage(this)).proceed(path);
    }
}
