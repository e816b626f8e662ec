package whyloop.eclipse;

import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.debug.core.model.IProcess;
import org.eclipse.debug.ui.IDebugUIConstants;
import org.eclipse.jdt.debug.core.IJavaStackFrame;
import org.eclipse.jdt.debug.core.IJavaThread;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.text.ITextSelection;
import org.eclipse.ui.console.IConsoleView;
import org.eclipse.ui.console.TextConsole;
import org.eclipse.ui.handlers.HandlerUtil;

/** "Why does this loop?": picks the stack that the user means, and starts its diagnosis. */
public final class DiagnoseHandler extends AbstractHandler {

    @Override
    public Object execute(ExecutionEvent event) {
        DiagnoseJob job = jobFor(event);
        if (job == null) {
            MessageDialog.openInformation(HandlerUtil.getActiveShell(event), "whyloop",
                    "Select a stack trace, a console, or a suspended thread in the Debug view.");
        } else {
            job.schedule();
        }
        return null;
    }

    private static DiagnoseJob jobFor(ExecutionEvent event) {
        String selected = HandlerUtil.getCurrentSelection(event) instanceof ITextSelection text ? text.getText() : null;
        boolean hasSelection = selected != null && !selected.isBlank();

        if (HandlerUtil.getActivePart(event) instanceof IConsoleView view && view.getConsole() instanceof TextConsole console) {
            // A right click can select a word, which is not what the user wants diagnosed.
            String text = hasSelection && selected.lines().count() > 1 ? selected : console.getDocument().get();
            Object process = console.getAttribute(IDebugUIConstants.ATTR_CONSOLE_PROCESS);
            return new DiagnoseJob(monitor -> text, process instanceof IProcess running ? running.getLaunch() : null);
        }
        if (hasSelection) {
            return new DiagnoseJob(monitor -> selected, null);
        }
        Object element = HandlerUtil.getCurrentStructuredSelection(event).getFirstElement();
        if (element instanceof IJavaStackFrame frame) {
            element = frame.getThread();
        }
        if (element instanceof IJavaThread thread && thread.isSuspended()) {
            return new DiagnoseJob(monitor -> ThreadDump.of(thread, monitor), thread.getLaunch());
        }
        return null;
    }
}
