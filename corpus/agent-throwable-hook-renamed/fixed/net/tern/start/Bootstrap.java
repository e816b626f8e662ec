package net.tern.start;

import java.lang.instrument.Instrumentation;
import java.net.URL;
import java.net.URLClassLoader;

public class Bootstrap {

    public static void premain(String args, Instrumentation instrumentation) throws Exception {
        URL[] home = { Bootstrap.class.getProtectionDomain().getCodeSource().getLocation() };
        ClassLoader loader = new URLClassLoader(home) {
            @Override
            protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                if (name.startsWith("java.") || name.startsWith("sun.") || name.startsWith("jdk.")) {
                    return super.loadClass(name, resolve);
                }
                Class<?> loaded = findLoadedClass(name);
                if (loaded != null) {
                    return loaded;
                }
                try {
                    return findClass(name);
                } catch (ClassNotFoundException e) {
                    return super.loadClass(name, resolve);
                }
            }
        };
        loader
            .loadClass("net.tern.engine.Rewriter")
            .getMethod("install", Instrumentation.class)
            .invoke(null, instrumentation);
    }
}
