package com.acme.lazies;

import java.util.*;
import java.util.function.Supplier;
import java.util.stream.*;

/** Values that are asked for while they are made, constructors, and walks that only look like either. */
public class Lazies {
    public static void singleton() { Settings.get(); }
    public static void doubleChecked() { new Depot().fleet(); }
    public static void filledByAHelper() { new Atlas().size(); }
    public static void initFlag() { new Kiln().heat(); }
    public static void mapEntry() { new Themes().of("acme"); }
    public static void getThenPut() { new Rates().rate("EUR"); }
    public static void holders() { new Basket().total.get(); }
    public static void threadLocal() { Context.CURRENT.get(); }
    public static void filledIfEmpty() { new Menu().dishes(); }
    public static void atomicReference() { new Menu().title(); }
    public static void clearedAfterUse() { new Menu().print(); }
    public static void closedTooLate() { new Session().close(); }
    public static void fieldInitialisers() { new Shop(); }
    public static void constructorReference() { new Editor(); }
    public static void memoisedCount() { new Stairs().ways(500_000); }
    public static void memoisedWalk() { Unit.ring().depth(); }
    public static void beansByName() { new Beans().bean("a"); }
    public static void copyConstructor() { new Unit(Unit.ring()); }
    public static void parsingConstructor() { new Tag(Collections.nCopies(500_000, "(").iterator()); }
    public static void chainOfHolders() {
        Once<Integer> last = new Once<>(() -> 0);
        for (int i = 0; i < 200_000; i++) {
            Once<Integer> previous = last;
            last = new Once<>(() -> previous.get() + 1);
        }
        last.get();
    }
}

class Settings {
    private static Settings current;
    final String folder;
    private Settings() { folder = Workspace.root(); }
    static Settings get() {
        if (current == null) current = new Settings();
        return current;
    }
}

class Workspace {
    static String root() { return Settings.get().folder; }
}

class Depot {
    private volatile Fleet fleet;
    Fleet fleet() {
        Fleet known = fleet;
        if (known == null) {
            synchronized (this) {
                if (fleet == null) fleet = new Fleet(this);
                known = fleet;
            }
        }
        return known;
    }
}

class Fleet {
    final int vans;
    Fleet(Depot depot) { vans = depot.fleet().vans; }
}

class Atlas {
    private List<String> pages;
    int size() {
        if (pages == null) bind();
        return pages.size();
    }
    private void bind() { pages = Arrays.asList(cover()); }
    private String cover() { return size() + " maps"; }
}

class Kiln {
    private boolean initialised;
    void heat() {
        if (!initialised) {
            calibrate();
            initialised = true;
        }
    }
    void calibrate() { heat(); }
}

class Themes {
    private final Map<String, Integer> byTenant = new HashMap<>();
    private final Contrast contrast = new Contrast(this);
    int of(String tenant) { return byTenant.computeIfAbsent(tenant, key -> contrast.against(key)); }
}

class Contrast {
    private final Themes themes;
    Contrast(Themes themes) { this.themes = themes; }
    int against(String tenant) { return ~themes.of(tenant); }
}

class Rates {
    private final Map<String, Double> known = new HashMap<>();
    double rate(String currency) {
        if (!known.containsKey(currency)) known.put(currency, quote(currency));
        return known.get(currency);
    }
    double quote(String currency) { return rate(currency) * 1.01; }
}

class Once<T> {
    private final Supplier<T> source;
    private T value;
    Once(Supplier<T> source) { this.source = source; }
    T get() {
        if (value == null) value = source.get();
        return value;
    }
}

class Basket {
    final Once<Integer> total = new Once<>(this::sum);
    final Once<Integer> shipping = new Once<>(this::fee);
    private int sum() { return 100 + shipping.get(); }
    private int fee() { return total.get() > 50 ? 0 : 5; }
}

class Context {
    static final ThreadLocal<Context> CURRENT = ThreadLocal.withInitial(Context::new);
    final Context parent = CURRENT.get();
}

class Session {
    private final Channel channel = new Channel(this);
    private boolean closed;
    void close() {
        if (closed) return;
        channel.close();
        closed = true;
    }
}

class Channel {
    private final Session session;
    Channel(Session session) { this.session = session; }
    void close() { session.close(); }
}

class Shop {
    final Till till = new Till();
}

class Till {
    final Shop shop = new Shop();
}

class Editor {
    final List<Tool> tools = Stream.of("pen", "line").map(Tool::new).collect(Collectors.toList());
}

class Tool {
    final Editor editor;
    Tool(String name) { editor = new Editor(); }
}

class Stairs {
    private final Map<Integer, Long> known = new HashMap<>();
    long ways(int steps) {
        if (steps < 2) return 1;
        Long ways = known.get(steps);
        if (ways == null) {
            ways = ways(steps - 1) + 1;
            known.put(steps, ways);
        }
        return ways;
    }
}

class Unit {
    Unit parent;
    private Integer depth;
    Unit() { }
    Unit(Unit other) { parent = other.parent == null ? null : new Unit(other.parent); }
    static Unit ring() {
        Unit unit = new Unit();
        unit.parent = unit;
        return unit;
    }
    int depth() {
        if (depth == null) depth = parent == null ? 0 : parent.depth() + 1;
        return depth;
    }
}

class Beans {
    private final Map<String, Object> made = new HashMap<>();
    private final Map<String, List<String>> needs = Collections.singletonMap("a", Arrays.asList("a"));
    Object bean(String name) {
        if (!made.containsKey(name)) {
            for (String need : needs.get(name)) bean(need);
            made.put(name, name);
        }
        return made.get(name);
    }
}

class Tag {
    Tag child;
    Tag(Iterator<String> tokens) {
        if (tokens.next().equals("(")) child = new Tag(tokens);
    }
}

class Menu {
    private final List<String> dishes = new ArrayList<>();
    private final java.util.concurrent.atomic.AtomicReference<String> title = new java.util.concurrent.atomic.AtomicReference<>();
    private Menu pending = this;
    List<String> dishes() {
        if (dishes.isEmpty()) dishes.addAll(specials());
        return dishes;
    }
    List<String> specials() { return dishes().subList(0, 1); }
    String title() {
        if (title.get() == null) title.compareAndSet(null, heading());
        return title.get();
    }
    String heading() { return title().trim(); }
    void print() {
        if (pending != null) {
            pending.print();
            pending = null;
        }
    }
}
