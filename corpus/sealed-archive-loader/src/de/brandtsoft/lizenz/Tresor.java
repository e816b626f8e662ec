package de.brandtsoft.lizenz;

import java.util.function.Function;

class Tresor extends ClassLoader {

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        byte[] bytes = entpacken(name);
        return defineClass(name, bytes, 0, bytes.length);
    }

    private byte[] entpacken(String name) throws ClassNotFoundException {
        return schluessel().apply(name);
    }

    @SuppressWarnings("unchecked")
    private Function<String, byte[]> schluessel() throws ClassNotFoundException {
        Class<?> cipher = loadClass("de.brandtsoft.kern.Chiffre");
        try {
            return (Function<String, byte[]>) cipher.getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new ClassNotFoundException(cipher.getName(), e);
        }
    }
}
