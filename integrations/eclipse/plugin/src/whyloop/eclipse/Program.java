package whyloop.eclipse;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.OperationCanceledException;
import org.eclipse.core.runtime.Status;

/** Runs the whyloop binary. */
final class Program {

    private static final String HOW_TO_INSTALL = "Install it with \"go install ./cmd/whyloop\" in a clone of whyloop,"
            + " and put it on the PATH or give its path in Preferences > Run/Debug > whyloop.";

    private Program() {
    }

    /** Returns what whyloop prints for the input. Its streams are files, so no pipe can fill up and block it. */
    static String run(List<String> arguments, String input, IProgressMonitor monitor) throws CoreException {
        List<String> command = new ArrayList<>(List.of(Preferences.program()));
        command.addAll(arguments);
        try (Scratch in = new Scratch(); Scratch out = new Scratch(); Scratch errors = new Scratch()) {
            Files.write(in.path(), input.getBytes(StandardCharsets.UTF_8));
            ProcessBuilder builder = new ProcessBuilder(command)
                    .redirectInput(in.path().toFile())
                    .redirectOutput(out.path().toFile())
                    .redirectError(errors.path().toFile());
            builder.environment().put("LC_ALL", "C.UTF-8");
            if (waitFor(start(builder), monitor) != 0) {
                throw new CoreException(Status.error("whyloop failed. " + Files.readString(errors.path())));
            }
            return Files.readString(out.path());
        } catch (IOException e) {
            throw new CoreException(Status.error("whyloop's input or output could not be stored.", e));
        }
    }

    private static Process start(ProcessBuilder builder) throws CoreException {
        try {
            return builder.start();
        } catch (IOException e) {
            throw new CoreException(Status.error("Cannot run " + builder.command().get(0) + ". " + HOW_TO_INSTALL, e));
        }
    }

    private static int waitFor(Process process, IProgressMonitor monitor) {
        try {
            while (!monitor.isCanceled()) {
                if (process.waitFor(100, TimeUnit.MILLISECONDS)) {
                    return process.exitValue();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        process.destroyForcibly();
        throw new OperationCanceledException();
    }

    /** A temporary file that only the user can read. */
    private record Scratch(Path path) implements AutoCloseable {

        Scratch() throws IOException {
            this(Files.createTempFile("whyloop", null));
        }

        @Override
        public void close() throws IOException {
            Files.delete(path);
        }
    }
}
