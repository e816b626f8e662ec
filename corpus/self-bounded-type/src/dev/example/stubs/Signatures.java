package dev.example.stubs;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;

class Signatures {

    String render(Type type) {
        if (type instanceof TypeVariable) {
            return renderTypeVariable((TypeVariable<?>) type);
        }
        if (type instanceof ParameterizedType) {
            return renderParameterized((ParameterizedType) type);
        }
        return type.getTypeName();
    }

    private String renderTypeVariable(TypeVariable<?> variable) {
        return variable.getName() + " extends " + render(variable.getBounds()[0]);
    }

    private String renderParameterized(ParameterizedType type) {
        return type.getRawType().getTypeName() + "<" + render(type.getActualTypeArguments()[0]) + ">";
    }
}
