package com.vinea.cellar;

import java.util.ArrayList;
import java.util.List;

abstract class Repository<T> {

    protected final List<T> rows = new ArrayList<>();

    void save(T row) {
        rows.add(row);
    }
}
