package com.example.bundles;

import java.util.ArrayList;
import java.util.List;

class BundleLoader extends ClassLoader {

    private final List<BundleLoader> imported = new ArrayList<>();

    void imports(BundleLoader other) {
        imported.add(other);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        for (BundleLoader other : imported) {
            try {
                return other.loadClass(name);
            } catch (ClassNotFoundException e) {
                continue;
            }
        }
        throw new ClassNotFoundException(name);
    }
}
