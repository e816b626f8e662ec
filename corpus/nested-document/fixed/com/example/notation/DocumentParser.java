package com.example.notation;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

class DocumentParser {

    private static final int MAX_DEPTH = 200;

    private final String text;
    private int position;
    private int depth;

    DocumentParser(String text) {
        this.text = text;
    }

    Object parseValue() {
        char first = text.charAt(position++);
        if (++depth > MAX_DEPTH) {
            throw new IllegalArgumentException("nested more than " + MAX_DEPTH + " deep");
        }
        try {
            if (first == '[') {
                return parseList();
            }
            if (first == '{') {
                return parseMap();
            }
            return first;
        } finally {
            depth--;
        }
    }

    private List<Object> parseList() {
        List<Object> items = new ArrayList<>();
        while (text.charAt(position) != ']') {
            items.add(parseValue());
        }
        position++;
        return items;
    }

    private Map<Character, Object> parseMap() {
        Map<Character, Object> entries = new HashMap<>();
        while (text.charAt(position) != '}') {
            parseEntry(entries);
        }
        position++;
        return entries;
    }

    private void parseEntry(Map<Character, Object> entries) {
        char key = text.charAt(position++);
        entries.put(key, parseValue());
    }
}
