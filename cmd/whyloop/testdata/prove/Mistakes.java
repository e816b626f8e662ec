import java.util.*;
import java.util.concurrent.*;

/** Loops that no data would end, and ways to lose an overflow. The argument names the method to run. */
public class Mistakes {
    public static void main(String[] args) throws Throwable { Scenario.run(Mistakes.class, args[0]); }

    static long product(int n) { return n == 0 ? 1 : n * product(n - 2); }
    static void steppedOver() { product(7); }

    static double power(double base, long exponent) { return exponent == 0 ? 1 : base * power(base, exponent - 1); }
    static void beganBeyond() { power(2, -3); }

    static boolean even(int n) { return n == 0 || odd(n - 1); }
    static boolean odd(int n) { return n != 0 && even(n - 1); }
    static void mutual() { even(-1); }

    static int sum(int n) { return n <= 0 ? 0 : n + sum(n + 1); }
    static void wrongWay() { sum(1); }

    static int find(int low, int high) { return low >= high ? -1 : find((low + high) / 2, high); }
    static void stuck() { find(0, 8); }

    static class Person { Person spouse; }
    static boolean married(Person a, Person b) { return a.spouse == b && married(b, a); }
    static void swapped() {
        Person a = new Person(), b = new Person();
        a.spouse = b;
        b.spouse = a;
        married(a, b);
    }

    static class Widget {
        Widget parent;
        final List<Widget> children = new ArrayList<>();
        void redraw() { if (!parent.children.isEmpty()) Optional.of(1).ifPresent(one -> redraw()); }
    }
    static void ringThatIsNotWalked() {
        Widget child = new Widget();
        child.parent = new Widget();
        child.parent.children.add(child);
        child.redraw();
    }

    static class Sequence {
        Sequence rest;
        Sequence rest() { return rest != null ? rest : (rest = new Sequence()); }
        int count() { return 1 + rest().count(); }
    }
    static void builtAsItGoes() { new Sequence().count(); }

    static void search(Depths.Node node, Depths.Node first) { search(node.next != null ? node.next : first, first); }
    static void startingOver() {
        Depths.Node first = Depths.chain(200, false);
        search(first, first);
    }
    static void startingOverLate() {
        Depths.Node first = Depths.chain(Depths.LENGTH, false);
        search(first, first);
    }

    static class Point {
        final int x;
        Point(int x) { this.x = x; }
    }
    static void paint(Point p) {
        if (p.x < 0 || p.x > 9) return;
        paint(new Point(p.x + 1));
        paint(new Point(p.x - 1));
    }
    static void backAndForth() { paint(new Point(0)); }

    static int open;
    static void descend(int n) {
        open++;
        try { descend(n + 1); } finally { open--; }
    }
    static void throughFinally() {
        try { descend(0); } catch (StackOverflowError e) { System.out.println("open " + open); }
    }

    static void swallowed() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(3);
        for (int i = 0; i < 3; i++) pool.submit(Cycles::printing);
        pool.shutdown();
        pool.awaitTermination(5, TimeUnit.MINUTES);
        for (int i = 0; i < 2; i++) {
            try { steppedOver(); } catch (Throwable ignored) { }
        }
        System.out.println("done");
    }

    static void virtual() throws Exception {
        Runnable task = Cycles::printing;
        ((Thread) Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, task)).join();
    }

    static void forked() throws Exception {
        System.exit(new ProcessBuilder("java", "Cycles", "printing").inheritIO().start().waitFor());
    }

    static void pausedForLong() {
        System.out.println("ready");
        try { Depths.chain(400_000, false).size(); } catch (StackOverflowError e) { }
    }

    static void healthy() { System.out.println("healthy"); }
}
