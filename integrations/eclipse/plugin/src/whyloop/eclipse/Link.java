package whyloop.eclipse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.ui.console.FileLink;
import org.eclipse.jdt.core.IType;
import org.eclipse.ui.console.IHyperlink;

/** A stretch of the report's text that opens a line of code. */
record Link(IHyperlink target, int start, int end) {

    private static final Pattern FRAME =
            Pattern.compile("(?<=at )(?<type>\\S+)\\.(?<method>[^\\s.(]+)\\((?<place>[^():\\n]+:(?<line>\\d{1,9}))\\)");

    /** Links each path and frame that whyloop located, and each other frame whose class a project knows. */
    static List<Link> findAll(String text, Report report) throws CoreException {
        Map<String, IHyperlink> frames = new HashMap<>();
        Map<String, IHyperlink> paths = new HashMap<>();
        for (Report.Located located : report.located()) {
            Report.Source source = located.source();
            IFile file = source.file();
            if (file != null) {
                IHyperlink target = new FileLink(file, null, -1, -1, source.line());
                frames.put(located.type() + "." + located.method() + ":" + located.line(), target);
                paths.put(source.path() + ":" + source.line(), target);
            }
        }

        List<Link> links = new ArrayList<>();
        paths.forEach((path, target) -> Pattern.compile(Pattern.quote(path) + "\\b").matcher(text).results()
                .forEach(found -> links.add(new Link(target, found.start(), found.end()))));
        for (Matcher frame = FRAME.matcher(text); frame.find();) {
            IHyperlink target = frames.get(frame.group("type") + "." + frame.group("method") + ":" + frame.group("line"));
            IType type = target == null ? Projects.findType(frame.group("type")) : null;
            if (type != null) {
                target = new TypeLink(type, Integer.parseInt(frame.group("line")));
            }
            if (target != null) {
                links.add(new Link(target, frame.start("place"), frame.end("place")));
            }
        }
        return links;
    }
}
