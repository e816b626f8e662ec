package com.example.edge;

record BlockFilter(String blocked) {
    int filter(String path, FilterChain chain) {
        return path.equals(blocked) ? 403 : chain.proceed(path);
    }
}
