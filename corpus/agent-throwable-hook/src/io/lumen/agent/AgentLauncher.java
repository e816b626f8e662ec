package io.lumen.agent;

import java.lang.instrument.Instrumentation;
import java.net.URL;
import java.net.URLClassLoader;

public class AgentLauncher {

    public static void premain(String args, Instrumentation instrumentation) throws Exception {
        URL[] home = { AgentLauncher.class.getProtectionDomain().getCodeSource().getLocation() };
        ClassLoader loader = new URLClassLoader(home) {
            @Override
            protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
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
            .loadClass("io.lumen.core.Enhancer")
            .getMethod("install", Instrumentation.class)
            .invoke(null, instrumentation);
    }
}
