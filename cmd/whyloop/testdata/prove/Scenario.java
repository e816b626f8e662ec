import java.lang.invoke.MethodHandles;

class Scenario {
    /** Runs a static method with no wrapper round what it throws. */
    static void run(Class<?> holder, String name) throws Throwable {
        MethodHandles.lookup().unreflect(holder.getDeclaredMethod(name)).invoke();
    }
}
