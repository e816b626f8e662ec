package com.example.league;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

abstract class Group<T> {

    private final List<T> members = Collections.synchronizedList(new ArrayList<>());

    void add(T member) {
        members.add(member);
    }

    @Override
    public synchronized String toString() {
        StringBuilder text = new StringBuilder(getClass().getSimpleName());
        members.forEach(member -> text.append(' ').append(member));
        return text.toString();
    }
}
