package com.example.flags;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

class Features {

    private List<String> enabled = Arrays.asList("search", "export");

    void reload() {
        enabled = Collections.unmodifiableList(new ArrayList<>(enabled));
    }

    boolean isOn(String name) {
        return enabled.contains(name);
    }
}
