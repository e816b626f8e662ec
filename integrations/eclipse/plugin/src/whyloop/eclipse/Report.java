package whyloop.eclipse;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.Path;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.annotations.SerializedName;

/** What markers and links need of whyloop's JSON report. The located frames and fields come from any part of it. */
record Report(List<Finding> findings, List<Located> located) {

    private static final Gson GSON = new Gson();

    /** It has a stall if it is a deadlock, and otherwise a cause. */
    record Finding(String kind, Verdict cause, Verdict stall, List<Located> blame, List<Site> sites) {

        /** One loop of library code may stand for several bugs, each entered at its own site. */
        Stream<Finding> bugs() {
            List<Finding> bugs = Stream.ofNullable(sites).flatMap(List::stream).map(Site::finding).filter(Objects::nonNull).toList();
            return bugs.isEmpty() ? Stream.of(this) : bugs.stream();
        }

        Verdict verdict() {
            return cause == null ? stall : cause;
        }
    }

    record Site(Finding finding) {
    }

    record Verdict(String summary, String confidence, String fix) {
    }

    /** A frame, or a field, which has no method. */
    record Located(@SerializedName("class") String type, String method, int line, Source source) {
    }

    record Source(String path, int line, boolean stale) {

        /** Returns null for a file that is not in the workspace. */
        IFile file() {
            IFile file = ResourcesPlugin.getWorkspace().getRoot().getFileForLocation(new Path(path));
            return file != null && file.exists() ? file : null;
        }
    }

    static Report parse(String json) {
        JsonElement findings = JsonParser.parseString(json).getAsJsonObject().get("findings");
        List<Finding> bugs = Stream.of(GSON.fromJson(findings, Finding[].class)).flatMap(Finding::bugs).toList();
        return new Report(bugs, locatedIn(findings).toList());
    }

    private static Stream<Located> locatedIn(JsonElement element) {
        if (element.isJsonArray()) {
            return element.getAsJsonArray().asList().stream().flatMap(Report::locatedIn);
        }
        if (!(element instanceof JsonObject object)) {
            return Stream.empty();
        }
        if (object.get("source") instanceof JsonObject) {
            return Stream.of(GSON.fromJson(object, Located.class));
        }
        return object.asMap().values().stream().flatMap(Report::locatedIn);
    }
}
