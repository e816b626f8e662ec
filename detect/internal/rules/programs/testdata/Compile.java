import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.spi.ToolProvider;

/**
 * Compiles many programs in one JVM, since starting a compiler takes far longer than a small program does.
 * The arguments are a file extension and directories. Each directory has the compiler's arguments in
 * compile.args, and is left with compile.log only if they failed.
 */
final class Compile {
  private Compile() {}

  public static void main(String[] args) throws Exception {
    for (String directory : Arrays.copyOfRange(args, 1, args.length)) {
      String[] arguments = Files.readAllLines(Path.of(directory, "compile.args")).toArray(String[]::new);
      Path logFile = Path.of(directory, "compile.log");
      boolean compiled;
      try (PrintStream log = new PrintStream(logFile.toFile())) {
        compiled = compile(args[0], arguments, log);
      }
      if (compiled) {
        Files.delete(logFile);
      }
    }
    System.exit(0); // Kotlin's compiler leaves threads running
  }

  // Only one compiler is on the class path at a time, hence the reflection.
  private static boolean compile(String extension, String[] arguments, PrintStream log) throws Exception {
    return switch (extension) {
      case ".kt" -> {
        Object kotlin = create("org.jetbrains.kotlin.cli.jvm.K2JVMCompiler");
        Object exit = kotlin.getClass().getMethod("exec", PrintStream.class, String[].class).invoke(kotlin, log, arguments);
        yield exit.toString().equals("OK");
      }
      case ".scala" -> {
        Object console = Class.forName("scala.Console$").getField("MODULE$").get(null);
        console.getClass().getMethod("setErrDirect", PrintStream.class).invoke(console, log);
        Object scala = create("scala.tools.nsc.MainClass");
        yield (Boolean) scala.getClass().getMethod("process", String[].class).invoke(scala, (Object) arguments);
      }
      case ".aj" -> {
        Object messages = create("org.aspectj.bridge.MessageHandler");
        Object ajc = create("org.aspectj.tools.ajc.Main");
        Class<?> holder = Class.forName("org.aspectj.bridge.IMessageHolder");
        ajc.getClass().getMethod("run", String[].class, holder).invoke(ajc, arguments, messages);
        Object[] errors = (Object[]) messages.getClass().getMethod("getErrors").invoke(messages);
        log.println(Arrays.toString(errors));
        yield errors.length == 0;
      }
      default -> ToolProvider.findFirst("javac").orElseThrow().run(log, log, arguments) == 0;
    };
  }

  private static Object create(String name) throws ReflectiveOperationException {
    return Class.forName(name).getConstructor().newInstance();
  }
}
