package com.example.stock;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;

class Timing implements InvocationHandler {

    private final Inventory target;
    private long nanos;

    private Timing(Inventory target) {
        this.target = target;
    }

    static Inventory around(Inventory target) {
        Class<?>[] types = { Inventory.class };
        return (Inventory) Proxy.newProxyInstance(Inventory.class.getClassLoader(), types, new Timing(target));
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] args) throws Throwable {
        long start = System.nanoTime();
        try {
            return method.invoke(target, args);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        } finally {
            nanos += System.nanoTime() - start;
        }
    }
}
