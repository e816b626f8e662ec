package com.example.config;

import java.util.Map;

class Settings {

    private final Map<String, String> values;

    Settings(Map<String, String> values) {
        this.values = values;
    }

    String resolve(String key) {
        return expandPlaceholders(values.get(key));
    }

    private String expandPlaceholders(String text) {
        StringBuilder out = new StringBuilder(text);
        for (int start = out.indexOf("${"); start >= 0; start = out.indexOf("${")) {
            int end = out.indexOf("}", start);
            out.replace(start, end + 1, resolve(out.substring(start + 2, end)));
        }
        return out.toString();
    }
}
