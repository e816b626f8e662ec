package org.stmarys.adt;

import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

class Ward {

    final Map<String, Bed> beds = new TreeMap<>();

    @Override
    public String toString() {
        return beds.values().stream().map(Bed::toString).collect(Collectors.joining(", "));
    }
}
