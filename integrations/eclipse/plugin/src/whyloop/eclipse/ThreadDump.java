package whyloop.eclipse;

import java.util.Arrays;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.SubMonitor;
import org.eclipse.debug.core.model.IStackFrame;
import org.eclipse.jdt.debug.core.IJavaExceptionBreakpoint;
import org.eclipse.jdt.debug.core.IJavaStackFrame;
import org.eclipse.jdt.debug.core.IJavaThread;

/** Prints a suspended thread as the JVM would. Unlike Copy Stack, this has every frame, its package and its file. */
final class ThreadDump {

    private static final String OVERFLOW = StackOverflowError.class.getName();

    private ThreadDump() {
    }

    static String of(IJavaThread thread, IProgressMonitor monitor) throws CoreException {
        String name = '"' + thread.getName() + '"';
        StringBuilder dump = new StringBuilder(hasOverflowed(thread)
                ? "Exception in thread " + name + " " + OVERFLOW + "\n"
                : name + " #1 prio=5 runnable\n"); // as jstack starts a thread; the numbers are not used
        IStackFrame[] frames = thread.getStackFrames();
        SubMonitor progress = SubMonitor.convert(monitor, frames.length);
        for (IStackFrame frame : frames) {
            progress.split(1);
            if (frame instanceof IJavaStackFrame call) {
                String type = call.getDeclaringTypeName().replaceFirst("<.*", "");
                dump.append("\tat ").append(type).append('.').append(call.getMethodName());
                dump.append('(').append(location(call)).append(")\n");
            }
        }
        return dump.toString();
    }

    private static boolean hasOverflowed(IJavaThread thread) {
        return Arrays.stream(thread.getBreakpoints()).anyMatch(
                breakpoint -> breakpoint instanceof IJavaExceptionBreakpoint hit && OVERFLOW.equals(hit.getExceptionTypeName()));
    }

    private static String location(IJavaStackFrame frame) throws CoreException {
        if (frame.isNative()) {
            return "Native Method";
        }
        String file = frame.getSourceName();
        if (file == null) {
            return "Unknown Source";
        }
        int line = frame.getLineNumber();
        return line > 0 ? file + ":" + line : file;
    }
}
