import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/** Usage: Runner DIR CLASS... Runs each public static method that takes nothing, and saves its overflow as DIR/METHOD.txt. */
public class Runner {
    public static void main(String[] args) throws Exception {
        for (int i = 1; i < args.length; i++) {
            for (Method method : Class.forName(args[i]).getMethods()) {
                if (method.getDeclaringClass() != Object.class && method.getParameterCount() == 0) {
                    save(overflowOf(method), args[0] + "/" + method.getName() + ".txt");
                }
            }
        }
    }

    private static Throwable overflowOf(Method method) throws Exception {
        try {
            method.invoke(null);
        } catch (InvocationTargetException thrown) {
            for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
                if (cause instanceof StackOverflowError) {
                    return cause;
                }
            }
            throw thrown;
        }
        throw new IllegalStateException(method + " ended normally");
    }

    private static void save(Throwable overflow, String file) throws Exception {
        try (PrintStream out = new PrintStream(file, "UTF-8")) {
            overflow.printStackTrace(out);
        }
    }
}
