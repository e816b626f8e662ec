package com.acme.targets;

import java.io.*;
import java.util.*;

/** Methods that call themselves in place of something else, and some that only look as if they did. */
public class Targets {
    public static void missingSuper() { new Pool().close(); }
    public static void castForSuper() { new ByChannel().compare("a", "a"); }
    public static void superOfTheJdk() { new Names().add("x"); }
    public static void superBehindAHelper() { new Audited().store("x"); }
    public static void superWithTidiedKey() { new Headers().get("X"); }
    public static void superOfALibrary() { new Worker().getContextClassLoader(); }
    public static void boxedOverload() { new Money().plus(Integer.valueOf(2)); }
    public static void missingCast() { Text.show((Object) 7); }
    public static void overloadPair() { new Canvas().draw(1); }
    public static void getter() { new Subscriber().getListener(); }
    public static void setter() { new Subscriber().setListener("x"); }
    public static void forgottenDelegate() { new Metered().fetch("x"); }
    public static void outerMethod() { new Window().closer.close(); }
    public static void staticForwarder() { Text.isBlank("x"); }
    public static void printsItself() { new Ticket().toString(); }
    public static void hashesItself() { new Ticket().hashCode(); }
    public static void covariantClone() { new Point().clone(); }
    public static void equalsOverload() { new Point().equals((Object) new Point()); }
    public static void fluentSetter() { new Point().label("x"); }
    public static void defaultMethod() { new Point().describe(); }
    public static void inheritedField() { new Point().getId(); }
    public static void wrappedList() { new Point().iterator(); }
    public static void inheritedWrite() throws IOException { new Sink().write(1); }
    public static void skipsInput() throws IOException { new NoZeros(new ByteArrayInputStream(new byte[500_000])).read(); }
    public static void retriesAnOverride() { new Stubborn().connect(); }
    public static void factorialWithAnOverload() { Maths.factorial(); }
}

class Resource {
    void close() { }
    void store(String row) { }
    boolean connect() { return false; }
}

class Pool extends Resource {
    @Override void close() {
        System.out.flush();
        close();
    }
}

abstract class Order<T> implements Comparator<T> {
    public int compare(T a, T b) { return 0; }
}

class ByChannel extends Order<String> {
    @Override public int compare(String a, String b) {
        int first = a.compareTo(b);
        if (first != 0) return first;
        return ((Order<String>) this).compare(a, b);
    }
}

class Names extends ArrayList<String> {
    @Override public boolean add(String name) {
        if (name == null || name.isEmpty()) return false;
        return add(name);
    }
}

class Audited extends Resource {
    private int writes;
    private boolean valid(String row) { return row.length() < 80; }
    @Override void store(String row) {
        writes++;
        if (valid(row)) store(row);
    }
}

class Headers extends HashMap<String, String> {
    @Override public String get(Object key) {
        if (key == null) return null;
        return get(((String) key).toLowerCase());
    }
}

class Worker extends Thread {
    @Override public ClassLoader getContextClassLoader() {
        System.out.flush();
        return getContextClassLoader();
    }
}

class Money {
    long cents;
    Money plus(Money other) { return plus(other.cents); }
    Money plus(long more) { return this; }
    Money plus(Integer more) { return plus(more); }
}

class Canvas {
    void draw(int size) { draw(size, size); }
    void draw(int width, int height) { draw(Math.max(width, height)); }
}

class Subscriber {
    private String listener;
    String getListener() { return getListener(); }
    void setListener(String listener) {
        Objects.requireNonNull(listener);
        setListener(listener.trim());
    }
}

interface Store { String fetch(String key); }

class Metered implements Store {
    private Store backend;
    private long reads;
    public String fetch(String key) {
        reads++;
        return fetch(key);
    }
}

class Window {
    interface Closer { void close(); }
    boolean open;
    final Closer closer = new Closer() {
        public void close() {
            open = false;
            close();
        }
    };
    void close() { }
}

class Text {
    static boolean isBlank(String text) { return isBlank(text); }
    static String show(Integer number) { return show(number.toString()); }
    static String show(Object value) { return value instanceof Integer ? show(value) : (String) value; }
}

class Ticket {
    int number;
    @Override public String toString() { return "Ticket " + number + " " + this; }
    @Override public int hashCode() { return Objects.hash(number, this); }
}

class NoZeros extends FilterInputStream {
    NoZeros(InputStream in) { super(in); }
    @Override public int read() throws IOException {
        int b = super.read();
        return b == 0 ? read() : b;
    }
}

class Stubborn extends Resource {
    @Override boolean connect() { return super.connect() || connect(); }
}

class Maths {
    static long factorial() { return factorial(10); }
    static long factorial(int n) { return n * factorial(n - 1); }
}

interface Described {
    default String describe() { return "a thing"; }
}

class Entity {
    protected long id;
}

class Point extends Entity implements Described, Cloneable, Iterable<String> {
    final List<String> tags = new ArrayList<>();
    String label;
    @Override public Point clone() { return clone().label("copy"); }
    @Override public boolean equals(Object other) { return other instanceof Point && equals(other); }
    boolean equals(Point other) { return id == other.id; }
    Point label(String label) { return label(label); }
    @Override public String describe() { return describe() + " in the plane"; }
    long getId() { return getId(); }
    public Iterator<String> iterator() { return iterator(); }
}

class Sink extends OutputStream {
    @Override public void write(int b) throws IOException { write(new byte[] {(byte) b}); }
}
