import java.lang.invoke.MethodHandles;

class Scenario {
    /** Runs a static method with no wrapper round what it throws. */
    static void run(Class<?> holder, String name) throws Throwable {
        long start = System.nanoTime();
        try {
            MethodHandles.lookup().unreflect(holder.getDeclaredMethod(name)).invoke();
        } finally {
            if (Boolean.getBoolean("timed")) System.out.println("took " + (System.nanoTime() - start) + "ns");
        }
    }
}
