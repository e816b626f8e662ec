import java.io.*;
import java.util.*;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Loops that would end on a larger stack. Several look like cycles. The argument names the method to run. */
public class Depths {
    static final int LENGTH = Integer.getInteger("length", 6000);

    public static void main(String[] args) throws Throwable { Scenario.run(Depths.class, args[0]); }

    static class Node implements Serializable {
        Node next, previous;
        int size() { return next == null ? 1 : 1 + next.size(); }
    }
    static Node chain(int length, boolean closed) {
        Node first = new Node(), last = first;
        for (int i = 1; i < length; i++) {
            last.next = new Node();
            last.next.previous = last;
            last = last.next;
        }
        if (closed) last.next = first;
        return first;
    }
    static void list() { chain(LENGTH, false).size(); }
    static void serialized() throws IOException { new ObjectOutputStream(new ByteArrayOutputStream()).writeObject(chain(LENGTH, false)); }

    static void mark(Node node, Set<Node> seen) { if (seen.add(node)) mark(node.next, seen); }
    static void visitedRing() { mark(chain(LENGTH, true), new HashSet<>()); }

    static Node step(Node node, int steps) { return steps == 0 ? node : step(node.next, steps - 1); }
    static void countedRing() { step(chain(5, true), LENGTH); }

    static int passesLeft = LENGTH;
    static void pass(Node node) { if (passesLeft-- > 0) pass(node.next); }
    static void ringWithState() { pass(chain(5, true)); }

    static boolean within(int steps) { return steps < LENGTH; }
    static void stroll(Node node, int steps) { if (within(steps)) stroll(node.next, steps + 1); }
    static void ringWithHiddenLimit() { stroll(chain(5, true), 0); }

    static void spin(Node node, int steps) { if (steps > 0) spin(node.next, steps - 1); }
    static void countedSelfRing() { spin(chain(1, true), LENGTH); }

    static void zip(Node side, Node node) { if (node != null) zip(side.next, node.next); }
    static void ringBesideChain() { zip(chain(2, true), chain(LENGTH, false)); }

    static void twice(Node node, boolean again) { if (node != null) twice(again ? node : node.next, !again); }
    static void eachNodeTwice() { twice(chain(LENGTH, false), true); }

    static class Tree {
        Tree left, right;
        int height() { return 1 + Math.max(left == null ? 0 : left.height(), right == null ? 0 : right.height()); }
    }
    static void tree() {
        Tree root = new Tree(), last = root;
        Random random = new Random(1);
        for (int i = 1; i < LENGTH; i++) last = random.nextBoolean() ? (last.left = new Tree()) : (last.right = new Tree());
        root.height();
    }

    static class Pipeline {
        Function<String, String> steps = text -> text;
        String run() { return steps.apply("text"); }
    }
    static void composed() {
        Pipeline pipeline = new Pipeline();
        for (int i = 0; i < LENGTH; i++) pipeline.steps = pipeline.steps.andThen(String::trim);
        pipeline.run();
    }

    static int depthOf(Object json) {
        int deepest = 0;
        if (json instanceof Map) for (Object value : ((Map<?, ?>) json).values()) deepest = Math.max(deepest, depthOf(value));
        return 1 + deepest;
    }
    static void nestedMaps() {
        Object json = "leaf";
        for (int i = 0; i < LENGTH / 2; i++) json = new HashMap<>(Collections.singletonMap("child", json));
        depthOf(json);
    }

    static final Map<String, String> PARENTS = new HashMap<>();
    static String top(String name, boolean odd) { return PARENTS.containsKey(name) ? top(PARENTS.get(name), !odd) : name; }
    static void names() {
        for (int i = 0; i < LENGTH; i++) PARENTS.put("n" + i, "n" + (i + 1));
        top("n0", true);
    }

    static void sort(int[] a, int low, int high) {
        if (low >= high) return;
        int split = low;
        for (int i = low; i < high; i++) if (a[i] < a[high]) split++;
        sort(a, low, split - 1);
        sort(a, split + 1, high);
    }
    static void sorted() { sort(java.util.stream.IntStream.range(0, LENGTH).toArray(), 0, LENGTH - 1); }

    static long gcd(long a, long b) { return a == b ? a : a > b ? gcd(a - b, b) : gcd(a, b - a); }
    static void subtraction() { gcd(3L * LENGTH + 1, 3); }

    static void fill(boolean[][] grid, int x, int y) {
        if (x < 0 || y < 0 || x >= grid.length || y >= grid.length || grid[x][y]) return;
        grid[x][y] = true;
        fill(grid, x + 1, y);
        fill(grid, x - 1, y);
        fill(grid, x, y + 1);
    }
    static void grid() { fill(new boolean[150][150], 0, 0); }

    static class Lexer {
        final String text = String.join("", Collections.nCopies(LENGTH, "(")) + "1";
        int at;
        boolean eat(char c) {
            if (text.charAt(at) != c) return false;
            at++;
            return true;
        }
    }
    static class Parser {
        final Lexer lexer = new Lexer();
        void term() { if (lexer.eat('(')) sum(); }
        void sum() { term(); }
    }
    static void parsing() { new Parser().sum(); }

    static void send(Iterator<Integer> rest) {
        if (rest.hasNext()) CompletableFuture.completedFuture(rest.next()).thenRun(() -> send(rest)).join();
    }
    static void callbacks() { send(Collections.nCopies(LENGTH, 1).iterator()); }
}
