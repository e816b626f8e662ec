package whyloop.eclipse;

import java.util.Arrays;
import java.util.List;

import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.rules.FastPartitioner;
import org.eclipse.jface.text.rules.RuleBasedPartitionScanner;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.console.ConsolePlugin;
import org.eclipse.ui.console.IConsole;
import org.eclipse.ui.console.IConsoleDocumentPartitioner;
import org.eclipse.ui.console.IConsoleManager;
import org.eclipse.ui.console.TextConsole;

/** Shows the latest report in the Console view. */
final class ReportConsole extends TextConsole {

    private final Plain partitioner = new Plain();

    private ReportConsole(String text, List<Link> links) {
        super("whyloop", "whyloop.report", null, true);
        partitioner.connect(getDocument());
        getDocument().setDocumentPartitioner(partitioner);
        getDocument().set(text);
        try {
            for (Link link : links) {
                addHyperlink(link.target(), link.start(), link.end() - link.start());
            }
        } catch (BadLocationException e) {
            throw new IllegalArgumentException("a link lies outside the report", e);
        }
    }

    static void show(String text, List<Link> links) {
        PlatformUI.getWorkbench().getDisplay().asyncExec(() -> {
            IConsoleManager manager = ConsolePlugin.getDefault().getConsoleManager();
            IConsole[] earlier = Arrays.stream(manager.getConsoles()).filter(ReportConsole.class::isInstance).toArray(IConsole[]::new);
            IConsole console = new ReportConsole(text, links);
            manager.addConsoles(new IConsole[] {console});
            manager.removeConsoles(earlier);
            manager.showConsoleView(console);
        });
    }

    @Override
    protected IConsoleDocumentPartitioner getPartitioner() {
        return partitioner;
    }

    /** The whole report is one read-only stretch without colours. */
    private static final class Plain extends FastPartitioner implements IConsoleDocumentPartitioner {

        Plain() {
            super(new RuleBasedPartitionScanner(), null);
        }

        @Override
        public boolean isReadOnly(int offset) {
            return true;
        }

        @Override
        public StyleRange[] getStyleRanges(int offset, int length) {
            return new StyleRange[0];
        }
    }
}
