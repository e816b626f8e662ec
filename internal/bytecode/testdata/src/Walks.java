package com.acme.walks;

import java.lang.reflect.Field;
import java.util.*;

/** Walks over data, counters, and turns that change nothing. */
public class Walks {
    public static void parents() { Node.ring().path(); }
    public static void childrenInAStream() { Node.ring().getInstance(); }
    public static void throughAGetter() { Node.loadClass(Node.ring()); }
    public static void printsTheNext() { Node.ring().toString(); }
    public static void table() { new Aliases().resolve("a"); }
    public static void markedSearch() { Node.chain().visit(new HashSet<>()); }
    public static void immutableList() {
        Cons list = null;
        for (int i = 0; i < 200_000; i++) list = new Cons(list);
        list.length();
    }
    public static void wrappers() {
        Source source = () -> 0;
        for (int i = 0; i < 200_000; i++) source = new Counted(source);
        source.size();
    }
    public static void delegateIsItself() {
        Switchable source = new Switchable();
        source.target = source;
        source.size();
    }
    public static void fieldTypes() { Columns.expand(Columns.class); }
    public static void headAndTail() { Counters.sum(new ArrayList<>(Collections.nCopies(200_000, 1))); }
    public static void stepsOver() { Counters.halves(7); }
    public static void twoBaseCases() { Counters.isEven(2_000_000); }
    public static void countsAway() { Counters.countdown(3); }
    public static void countsToALimit() { Counters.total(new int[500_000], 0); }
    public static void countsToZero() { Counters.triangle(-1); }
    public static void notANumber() { Counters.series(Double.NaN); }
    public static void resultDropped() { Counters.strip(" a"); }
    public static void incrementLost() { Counters.send(0); }
    public static void swapsForEver() { Counters.order(1, 1); }
    public static void halvesANegative() { Counters.bits(-1); }
    public static void oldCursor() { new Pages().pull(0); }
    public static void defaultMethods() { new Shape() { }.width(); }
    public static void countsInAField() { new Pages().drain(); }
    public static void drainsAQueue() { Pages.empty(new ArrayDeque<>(Collections.nCopies(500_000, 1))); }
    public static void polls() throws InterruptedException { new Pages().await(); }
    public static void handlerFails() { Errors.report(new IllegalStateException()); }
}

class Node {
    String name = "n";
    private Node parent;
    final List<Node> children = new ArrayList<>();
    Node getParent() { return parent; }
    static Node ring() {
        Node node = new Node();
        node.parent = node;
        node.children.add(node);
        return node;
    }
    static Node chain() {
        Node first = new Node();
        for (int i = 0; i < 200_000; i++) {
            Node before = new Node();
            before.children.add(first);
            first = before;
        }
        return first;
    }
    String path() { return parent == null ? name : parent.path() + name; }
    int getInstance() { return 1 + children.stream().mapToInt(Node::getInstance).sum(); }
    static Node loadClass(Node node) { return node.getParent() == null ? node : loadClass(node.getParent()); }
    void visit(Set<Node> seen) {
        if (!seen.add(this)) return;
        for (Node child : children) child.visit(seen);
    }
    @Override public String toString() { return name + children; }
}

class Aliases {
    private final Map<String, String> targets = Collections.singletonMap("a", "a");
    String resolve(String name) { return targets.containsKey(name) ? resolve(targets.get(name)) : name; }
}

class Cons {
    final Cons rest;
    Cons(Cons rest) { this.rest = rest; }
    int length() { return rest == null ? 1 : 1 + rest.length(); }
}

interface Source { int size(); }

class Counted implements Source {
    private final Source inner;
    Counted(Source inner) { this.inner = inner; }
    public int size() { return inner.size(); }
}

class Switchable implements Source {
    Source target;
    public int size() { return target.size(); }
}

class Columns {
    Columns next;
    static void expand(Class<?> bean) {
        for (Field field : bean.getDeclaredFields()) expand(field.getType());
    }
}

class Counters {
    static long sum(List<Integer> rest) { return rest.isEmpty() ? 0 : 1 + sum(rest.subList(1, rest.size())); }
    static int halves(int n) { return n == 0 ? 0 : 1 + halves(n - 2); }
    static boolean isEven(int n) { return n == 0 || n != 1 && isEven(n - 2); }
    static void countdown(int n) { if (n > 0) countdown(n + 1); }
    static int total(int[] items, int i) { return i >= items.length ? 0 : items[i] + total(items, i + 1); }
    static long triangle(long n) { return n == 0 ? 0 : n + triangle(n - 1); }
    static double series(double x) {
        if (x >= 49) return 1 / x;
        return series(x + 1) + 1 / x;
    }
    static String strip(String text) {
        if (!text.startsWith(" ")) return text;
        text.substring(1);
        return strip(text);
    }
    static boolean send(int attempt) {
        try {
            return Integer.parseInt("busy") > 0;
        } catch (NumberFormatException refused) {
            return attempt < 3 && send(attempt++);
        }
    }
    static int bits(int n) { return n == 0 ? 0 : 1 + bits(n >> 1); }
    static int order(int a, int b) { return a >= b ? order(b, a) : b - a; }
}

class Pages {
    private final List<String> received = new ArrayList<>();
    private int left = 500_000;
    private volatile boolean ready;
    Optional<Integer> after(int cursor) { return cursor < 20 ? Optional.of(cursor + 10) : Optional.<Integer>empty(); }
    void pull(int cursor) {
        received.add("page");
        after(cursor).ifPresent(next -> pull(cursor));
    }
    private void take() { left--; }
    void drain() {
        take();
        if (left > 0) drain();
    }
    static void empty(Deque<Integer> queue) {
        if (queue.isEmpty()) return;
        queue.removeFirst();
        empty(queue);
    }
    void await() throws InterruptedException {
        if (ready) return;
        Thread.sleep(0);
        await();
    }
}

interface Shape {
    default int width() { return area() / 2; }
    default int area() { return width() * 2; }
}

class Errors {
    static void report(Exception problem) { write(problem.getMessage()); }
    static void write(String text) {
        try {
            throw new IllegalStateException("closed");
        } catch (IllegalStateException failed) {
            report(failed);
        }
    }
}
