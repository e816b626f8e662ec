package whyloop.eclipse.test;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;

import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.preferences.InstanceScope;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.ILaunchManager;
import org.eclipse.debug.ui.DebugUITools;
import org.eclipse.debug.ui.IDebugUIConstants;
import org.eclipse.jdt.debug.core.JDIDebugModel;
import org.eclipse.jface.text.ITextSelection;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.ui.IStartup;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.console.IConsoleConstants;
import org.eclipse.ui.console.IConsoleView;
import org.eclipse.ui.console.IHyperlink;
import org.eclipse.ui.console.TextConsole;
import org.eclipse.ui.ide.IDE;
import org.eclipse.ui.part.PageBookView;
import org.eclipse.ui.texteditor.ITextEditor;

/** Uses the plug-in through its menus once the workbench is up, and then ends Eclipse. */
public final class Scenarios implements IStartup {

    private static final String COMMAND = "Why does this loop?";

    private int passed;
    private int failed;
    private TextConsole lastReport;
    private Sample league;
    private DebugView debug;

    @Override
    public void earlyStartup() {
        new Thread(this::runAll, "scenarios").start();
    }

    private void runAll() {
        scenario("the debugger suspends an overflow", this::suspend);
        scenario("a suspended thread", this::thread);
        scenario("Copy Stack", this::copyStack);
        scenario("a console", this::console);
        scenario("a selection", this::selection);
        scenario("a missing binary", this::missingBinary);
        String summary = passed + " passed, " + failed + " failed";
        System.out.println(summary);
        try {
            Files.writeString(Ui.result("summary.txt"), summary + "\n");
        } catch (IOException e) {
            e.printStackTrace();
        }
        ProcessHandle.current().children().forEach(ProcessHandle::destroyForcibly);
        Runtime.getRuntime().halt(failed);
    }

    private void scenario(String name, Ui.Action steps) {
        if (failed > 0) {
            return; // each starts where the last one ended
        }
        try {
            try {
                steps.run();
            } finally {
                Ui.screenshot(name.replace(' ', '-'));
            }
            System.out.println("ok: " + name);
            passed++;
        } catch (Exception | AssertionError e) {
            System.out.println("FAILED: " + name);
            e.printStackTrace();
            failed++;
        }
    }

    private void suspend() throws Exception {
        Ui.run(() -> {
            Ui.page().getWorkbenchWindow().getShell().setBounds(Ui.display().getBounds());
            PlatformUI.getWorkbench().showPerspective(IDebugUIConstants.ID_DEBUG_PERSPECTIVE, Ui.page().getWorkbenchWindow());
            Ui.page().showView(IDebugUIConstants.ID_DEBUG_VIEW);
        });
        league = Sample.create("eclipse-debugger", "com.example.league.Roster");
        JDIDebugModel.createExceptionBreakpoint(league.project(), "java.lang.StackOverflowError", true, true, false, true, null);
        debug = DebugView.onceSuspended(league.launch(ILaunchManager.DEBUG_MODE));
    }

    private void thread() throws Exception {
        debug.choose(COMMAND);
        String report = awaitReport("StackOverflowError in thread \"main\"", "tostring-cycle", "Roster.main");
        expectMarker("Player.java:16", "toString");
        follow(report, "String.java:", "String.class");
        expect(follow(report, "Player.java:16)", "Player.java") == 16, "the frame opens its line");
    }

    private void copyStack() throws Exception {
        String toMain = ".*Roster.main\\(.*";
        saveCopy("default", ".*owns: Team.*collapsed frames" + toMain);
        debug.toggle("Show Qualified Names");
        saveCopy("qualified", ".*owns: com.example.*collapsed frames" + toMain);
        debug.toggle("Collapse Stack Frames");
        saveCopy("qualified-expanded", "(?!.*collapsed).*java.lang.String.valueOf" + toMain);
        debug.toggle("Show Qualified Names");
        saveCopy("expanded", "(?!.*collapsed).*owns: Team.*\tString.valueOf" + toMain);
        debug.toggle("Show Monitors");
        saveCopy("expanded-no-monitors", "(?!.*owns:)" + toMain);
        debug.thread().terminate();
    }

    private void saveCopy(String name, String expected) throws Exception {
        Files.writeString(Ui.result(name + ".txt"), debug.copyStack(expected));
    }

    private void console() throws Exception {
        ILaunch launch = Sample.create("self-call", "com.example.print.PrintJob").launch(ILaunchManager.RUN_MODE);
        TextConsole output = Ui.await("the console", () -> (TextConsole) DebugUITools.getConsole(launch.getProcesses()[0]));
        Ui.await("the trace", () -> launch.isTerminated() && output.getDocument().getNumberOfLines() > 100);
        Ui.await(COMMAND, () -> {
            consoleView().display(output);
            Control page = ((PageBookView) consoleView()).getCurrentPage().getControl();
            Control text = Ui.controls(page).filter(StyledText.class::isInstance).findFirst().orElseThrow();
            return Ui.choose(text.getMenu(), COMMAND);
        });
        awaitReport("Booklet.sheetsFor");
        expectMarker("Booklet.java:9", "steps over"); // only the class file shows that
    }

    /** The selection is the second of two bugs in a file, and has no packages. */
    private void selection() throws Exception {
        String other = Files.readString(Sample.corpus("self-call/trace.txt"));
        String copied = Files.readString(Ui.result("expanded.txt"));
        IFile notes = league.project().getFile("notes.txt");
        Files.writeString(notes.getLocation().toPath(), other + copied);
        notes.refreshLocal(IResource.DEPTH_ZERO, null);
        ITextEditor editor = Ui.get(() -> (ITextEditor) IDE.openEditor(Ui.page(), notes, "org.eclipse.ui.DefaultTextEditor"));
        Ui.run(() -> editor.selectAndReveal(other.length(), copied.length()));
        chooseInEditor();
        String report = awaitReport("tostring-cycle");
        expect(!report.contains("Booklet"), "only the selection is read");
        expectMarker("Player.java:16", "toString");
        expect(follow(report, "Player.java:16)", "Player.java") == 16, "a frame without a package opens its line");
    }

    private void missingBinary() throws Exception {
        InstanceScope.INSTANCE.getNode("whyloop.eclipse").put("program", Ui.result("no-such-program").toString());
        chooseInEditor();
        Ui.await("advice on installing", () -> Arrays.stream(Ui.display().getShells()).flatMap(Ui::controls)
                .anyMatch(control -> control instanceof Label label && label.getText().contains("go install")));
    }

    private static void chooseInEditor() throws Exception {
        Ui.await(COMMAND, () -> {
            Ui.page().activate(Ui.page().getActiveEditor());
            return Ui.choose(Ui.page().getActiveEditor().getAdapter(Control.class).getMenu(), COMMAND);
        });
    }

    private static IConsoleView consoleView() throws Exception {
        return (IConsoleView) Ui.page().showView(IConsoleConstants.ID_CONSOLE_VIEW);
    }

    private String awaitReport(String... expected) throws Exception {
        lastReport = Ui.await("a new report", () -> consoleView().getConsole() instanceof TextConsole shown
                && "whyloop".equals(shown.getName()) && !shown.equals(lastReport) ? shown : null);
        String report = lastReport.getDocument().get();
        for (String text : expected) {
            expect(report.contains(text), "the report has " + text + ":\n" + report);
        }
        return report;
    }

    /** Follows the link at some text of the report, and returns the line that it opened. */
    private int follow(String report, String text, String editor) throws Exception {
        IHyperlink link = lastReport.getHyperlink(report.indexOf(text));
        expect(link != null, "a link at " + text + " in\n" + report);
        return Ui.get(() -> {
            link.linkActivated();
            ITextEditor opened = (ITextEditor) Ui.page().getActiveEditor();
            expect(editor.equals(opened.getTitle()), editor + " to open, not " + opened.getTitle());
            return ((ITextSelection) opened.getSelectionProvider().getSelection()).getStartLine() + 1;
        });
    }

    private static void expectMarker(String expected, String message) throws Exception {
        IMarker[] markers = ResourcesPlugin.getWorkspace().getRoot().findMarkers("whyloop.eclipse.fix", false, IResource.DEPTH_INFINITE);
        expect(markers.length == 1, "one marker, not " + markers.length);
        String place = markers[0].getResource().getName() + ":" + markers[0].getAttribute(IMarker.LINE_NUMBER);
        expect(expected.equals(place), "the marker at " + expected + ", not " + place);
        expect(markers[0].getAttribute(IMarker.MESSAGE, "").contains(message), "the marker to name " + message);
    }

    private static void expect(boolean holds, String what) {
        if (!holds) {
            throw new AssertionError("expected " + what);
        }
    }
}
