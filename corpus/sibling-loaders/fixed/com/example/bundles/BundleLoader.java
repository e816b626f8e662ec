package com.example.bundles;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

class BundleLoader extends ClassLoader {

    private final List<BundleLoader> imported = new ArrayList<>();
    private final Set<String> searching = ConcurrentHashMap.newKeySet();

    void imports(BundleLoader other) {
        imported.add(other);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (!searching.add(name)) {
            throw new ClassNotFoundException(name);
        }
        try {
            for (BundleLoader other : imported) {
                try {
                    return other.loadClass(name);
                } catch (ClassNotFoundException e) {
                    continue;
                }
            }
        } finally {
            searching.remove(name);
        }
        throw new ClassNotFoundException(name);
    }
}
