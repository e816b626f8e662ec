package io.example.apidoc;

import java.lang.reflect.Field;
import java.util.Map;
import java.util.TreeMap;

class SchemaGenerator {

    Object schemaForType(Class<?> type) {
        if (type == String.class) {
            return "string";
        }
        return properties(type);
    }

    private Map<String, Object> properties(Class<?> type) {
        Map<String, Object> properties = new TreeMap<>();
        for (Field field : type.getDeclaredFields()) {
            properties.put(field.getName(), schemaForType(field.getType()));
        }
        return properties;
    }
}
