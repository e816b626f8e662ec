import java.lang.reflect.Field;
import java.util.*;
import java.util.function.Supplier;

/** Loops over data that has a cycle. The argument names the method to run. */
public class Cycles {
    public static void main(String[] args) throws Throwable { Scenario.run(Cycles.class, args[0]); }

    static class Order {
        Customer customer = new Customer();
        public String toString() { return "Order of " + customer; }
    }
    static class Customer {
        final List<Order> orders = new ArrayList<>();
        public String toString() { return "Customer with " + orders; }
    }
    static Order order() {
        Order order = new Order();
        order.customer.orders.add(order);
        return order;
    }
    static void printing() { order().toString(); }

    static class OrderView { Object customer; }
    static Object viewOf(Order order) { OrderView view = new OrderView(); view.customer = viewOf(order.customer); return view; }
    static Object viewOf(Customer customer) { return customer.orders.stream().map(Cycles::viewOf).toArray(); }
    static void mapping() { viewOf(order()); }

    static void copy(Object value) throws Exception {
        if (value instanceof List) {
            for (Object item : (List<?>) value) copy(item);
            return;
        }
        for (Field field : value.getClass().getDeclaredFields()) copy(field.get(value));
    }
    static void reflection() throws Exception { copy(order()); }

    interface Placed { Placed above(); }
    static class Folder implements Placed {
        private Folder parent;
        public Placed above() { return parent; }
    }
    static String pathOf(Placed placed, String rest, int depth) {
        if (depth > 0) rest = "/" + rest.length();
        return placed.above() == null ? rest : pathOf(placed.above(), rest, depth + 1);
    }
    static void longRing() {
        Folder first = new Folder(), last = first;
        for (int i = 1; i < 300; i++) last = last.parent = new Folder();
        last.parent = first;
        pathOf(first, "", 0);
    }

    static class Cursor {
        final Folder at;
        Cursor(Folder at) { this.at = at; }
        int depth() { return at == null ? 0 : 1 + new Cursor(at.parent).depth(); }
    }
    static void freshWrappers() {
        Folder a = new Folder();
        a.parent = new Folder();
        a.parent.parent = a;
        new Cursor(a).depth();
    }

    static class Cached implements Supplier<String> {
        Supplier<String> source;
        public String get() { return source.get(); }
    }
    static void ownDelegate() {
        Cached cached = new Cached();
        cached.source = cached;
        cached.get();
    }

    static void nestedMaps() {
        Map<String, Object> outer = new HashMap<>();
        outer.put("items", new ArrayList<>(Collections.singleton(outer)));
        outer.hashCode();
    }

    static final Map<String, String> ALIASES = new HashMap<>();
    static String resolve(String name) { return ALIASES.containsKey(name) ? resolve(ALIASES.get(name)) : name; }
    static void names() {
        for (int i = 0; i < 150; i++) ALIASES.put("n" + i, "n" + (i + 1) % 150);
        resolve("n0");
    }
    static void ownName() {
        ALIASES.put("home", "home");
        resolve("home");
    }
    static void secrets() {
        String key = "AKIA0123456789ABCDEFGHIJ", login = "db://ann:pw@host";
        ALIASES.put(key, login);
        ALIASES.put(login, key);
        resolve(key);
    }

    static class Job {
        final String name;
        Job(String name) { this.name = name; }
    }
    static class Plan {
        final Map<Job, List<Job>> needs = new HashMap<>();
        void run(Job job, List<Job> done) {
            for (Job need : needs.getOrDefault(job, Collections.emptyList())) run(need, done);
            done.add(job);
        }
    }
    static void objectsInATable() {
        Plan plan = new Plan();
        Job a = new Job("a"), b = new Job("b"), c = new Job("c");
        plan.needs.put(a, Arrays.asList(b));
        plan.needs.put(b, Arrays.asList(c));
        plan.needs.put(c, Arrays.asList(a));
        plan.run(a, new ArrayList<>());
    }

    static int root(int[] parents, int i) { return parents[i] == i ? i : root(parents, parents[i]); }
    static void indexes() { root(new int[] {1, 2, 3, 1}, 0); }
}
