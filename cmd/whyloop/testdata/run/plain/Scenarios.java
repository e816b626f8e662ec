package demo;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Behaves in the way that its argument names. */
public class Scenarios {
    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "regex":
                isWords(new String(new char[50_000]).replace("\0", "a "));
                break;
            case "fork":
                String java = System.getProperty("java.home") + "/bin/java";
                System.exit(new ProcessBuilder(java, "demo.Scenarios", "regex").inheritIO().start().waitFor() + 40);
                break;
            case "swallow":
                ExecutorService pool = Executors.newSingleThreadExecutor();
                pool.submit(Scenarios::forever);
                pool.shutdown();
                break;
            case "greet":
                System.out.print("Name: ");
                System.out.flush();
                String name = new BufferedReader(new InputStreamReader(System.in)).readLine();
                System.out.println(System.getProperty("greeting", "Hello") + ", " + name);
                break;
            default:
                Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("shut down")));
                System.out.println("ready");
                Thread.sleep(180_000);
        }
    }

    static boolean isWords(String text) {
        return text.matches("(\\w|\\s)*");
    }

    static int forever() {
        return forever() + 1;
    }
}
