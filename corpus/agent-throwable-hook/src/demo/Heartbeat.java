package demo;

public class Heartbeat {

    public static void main(String[] args) {
        RuntimeException last = null;
        for (int beat = 0; beat < 100; beat++) {
            last = new RuntimeException("beat " + beat);
        }
        System.out.println(last.getMessage());
    }
}
