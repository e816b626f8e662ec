package whyloop.eclipse;

import java.util.ArrayList;
import java.util.List;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.debug.core.ILaunch;

/** Diagnoses one stack away from the UI thread, and shows the report and its markers. */
final class DiagnoseJob extends Job {

    /** Gives the text to diagnose. Asking a JVM for thousands of frames takes a while. */
    interface Input {
        String read(IProgressMonitor monitor) throws CoreException;
    }

    private final Input input;
    private final ILaunch launch;

    /** The launch that the stack came from may be null. */
    DiagnoseJob(Input input, ILaunch launch) {
        super("Why does this loop?");
        this.input = input;
        this.launch = launch;
    }

    @Override
    protected IStatus run(IProgressMonitor monitor) {
        try {
            List<String> arguments = new ArrayList<>(List.of("--format=json"));
            arguments.addAll(Projects.arguments(launch));
            String json = Program.run(arguments, input.read(monitor), monitor);
            String text = Program.run(List.of("merge", "--color=never", "-"), json, monitor);
            Report report = Report.parse(json);
            Markers.replace(report);
            ReportConsole.show(text, Link.findAll(text, report));
            return Status.OK_STATUS;
        } catch (CoreException e) {
            return e.getStatus();
        }
    }
}
