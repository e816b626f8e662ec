package whyloop.eclipse.test;

import java.util.Arrays;
import java.util.stream.Stream;

import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.model.IThread;
import org.eclipse.debug.ui.IDebugUIConstants;
import org.eclipse.debug.ui.IDebugView;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.swt.SWT;
import org.eclipse.swt.dnd.Clipboard;
import org.eclipse.swt.dnd.TextTransfer;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeItem;

/** Eclipse's Debug view, on a thread that is suspended. */
record DebugView(IDebugView view, IThread thread) {

    static DebugView onceSuspended(ILaunch launch) throws Exception {
        IThread thread = Ui.await("the overflow", () -> Arrays.stream(launch.getDebugTarget().getThreads())
                .filter(candidate -> candidate.getBreakpoints().length > 0 && candidate.isSuspended()).findFirst().orElse(null));
        DebugView debug = new DebugView((IDebugView) Ui.get(() -> Ui.page().showView(IDebugUIConstants.ID_DEBUG_VIEW)), thread);
        Ui.await("the debugger to show the top frame", () -> Ui.page().getActiveEditor());
        return debug;
    }

    /** Chooses from the thread's context menu. */
    void choose(String label) throws Exception {
        Ui.await(label, () -> selectThread() && Ui.choose(tree().getMenu(), label));
    }

    /** Toggles an item of the view's Java menu. */
    void toggle(String label) throws Exception {
        MenuManager menu = (MenuManager) view.getViewSite().getActionBars().getMenuManager();
        Ui.await(label, () -> Ui.choose(menu.createContextMenu(tree().getParent()), "Java", label));
    }

    /** Returns what Copy Stack gives once it has the expected text, since the view fills in its rows by and by. */
    String copyStack(String expected) throws Exception {
        return Ui.await("Copy Stack to give " + expected, () -> {
            if (!selectThread() || !Ui.choose(tree().getMenu(), "Copy Stack")) {
                return null;
            }
            Clipboard clipboard = new Clipboard(Ui.display());
            String copied = (String) clipboard.getContents(TextTransfer.getInstance());
            clipboard.dispose();
            return copied != null && copied.matches("(?s)" + expected) ? copied : null;
        });
    }

    private Tree tree() {
        return (Tree) view.getViewer().getControl();
    }

    private boolean selectThread() {
        Ui.page().activate(view);
        TreeItem row = threadRows(tree().getItems()).findFirst().orElse(null);
        if (row == null) {
            return false;
        }
        tree().setSelection(row);
        Event click = new Event();
        click.item = row;
        tree().notifyListeners(SWT.Selection, click);
        return true;
    }

    private Stream<TreeItem> threadRows(TreeItem... rows) {
        return Arrays.stream(rows).flatMap(row -> row.getData() == thread ? Stream.of(row) : threadRows(row.getItems()));
    }
}
