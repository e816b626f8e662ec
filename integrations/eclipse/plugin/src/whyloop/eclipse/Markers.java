package whyloop.eclipse;

import java.util.Map;

import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;

/** Puts each finding's fix on the line that it blames. */
final class Markers {

    private static final String TYPE = "whyloop.eclipse.fix";

    private Markers() {
    }

    static void replace(Report report) throws CoreException {
        ResourcesPlugin.getWorkspace().getRoot().deleteMarkers(TYPE, false, IResource.DEPTH_INFINITE);
        for (Report.Finding finding : report.findings()) {
            Report.Source source = finding.blame().isEmpty() ? null : finding.blame().get(0).source();
            IFile file = source == null || source.stale() ? null : source.file();
            if (file != null) {
                Report.Verdict verdict = finding.verdict();
                String message = "%s: %s (%s confidence). %s".formatted(finding.kind(), verdict.summary(), verdict.confidence(), verdict.fix());
                file.createMarker(TYPE, Map.of(
                        IMarker.SEVERITY, IMarker.SEVERITY_WARNING,
                        IMarker.LINE_NUMBER, source.line(),
                        IMarker.MESSAGE, message));
            }
        }
    }
}
