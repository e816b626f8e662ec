package io.example.apidoc;

import java.lang.reflect.Field;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

class SchemaGenerator {

    private final Set<Class<?>> recorded = new HashSet<>();

    Object schemaForType(Class<?> type) {
        if (type == String.class) {
            return "string";
        }
        return recorded.add(type) ? properties(type) : Map.of("$ref", type.getSimpleName());
    }

    private Map<String, Object> properties(Class<?> type) {
        Map<String, Object> properties = new TreeMap<>();
        for (Field field : type.getDeclaredFields()) {
            properties.put(field.getName(), schemaForType(field.getType()));
        }
        return properties;
    }
}
