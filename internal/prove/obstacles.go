package prove

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const (
	unwatched = "no JVM connected to --prove, so no values were read. A daemon that was already running, or a container, does not " +
		"get JAVA_TOOL_OPTIONS: stop the daemon, or run whyloop inside the container."
	outlivedBy = "a JVM that the command started is still running, with the debug agent that makes its exceptions slower. " +
		"It listens on no port. If it is a Gradle daemon, `gradle --stop` ends it."
	secondAgent = "a JVM did not start, because it has a debugger of its own and can load only one. " +
		"Take -agentlib:jdwp or -Xrunjdwp out of the script or build file, or run without --prove."
	noAgent = "a JVM did not start, because it lacks the debug agent that --prove needs. " +
		"Use a full JDK, add the module jdk.jdwp.agent to its image, or run without --prove."
	unreachable = "a JVM did not start, because it could not reach whyloop on 127.0.0.1. " +
		"If it runs in a container or a sandbox, run whyloop inside that, or run without --prove."
)

// failures are what a JVM prints when the agent keeps it from starting.
var failures = map[string]string{
	"Cannot load this JVM TI agent twice":        secondAgent,
	"Could not find agent library jdwp":          noAgent,
	"JDWP Transport dt_socket failed to initial": unreachable,
}

// Obstacle says why a command would not start with the agent, or returns "".
func Obstacle(command, environment []string) string {
	for _, setting := range environment {
		name, value, _ := strings.Cut(setting, "=")
		if (strings.HasSuffix(name, "_OPTS") || strings.HasSuffix(name, "_OPTIONS") || name == "MAVEN_ARGS") && startsDebugger(value) {
			return name + " already sets up a debugger, and a JVM can load only one"
		}
	}
	if slices.ContainsFunc(command, startsDebugger) || strings.HasPrefix(filepath.Base(command[0]), "mvnDebug") {
		return "the command already sets up a debugger, and a JVM can load only one"
	}
	if lacksAgent(command[0]) {
		return command[0] + " lacks the module jdk.jdwp.agent"
	}
	return ""
}

func startsDebugger(text string) bool {
	options := []string{"-agentlib:jdwp", "-Xrunjdwp", "libjdwp.", "--debug-jvm", "maven.surefire.debug", "maven.failsafe.debug", "org.gradle.debug=true"}
	return slices.ContainsFunc(options, func(option string) bool { return strings.Contains(text, option) })
}

// lacksAgent reports whether a program is the launcher of a run-time image that lists its modules, and not the agent's.
func lacksAgent(program string) bool {
	path, _ := exec.LookPath(program)
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return false
	}
	release, _ := os.ReadFile(filepath.Join(filepath.Dir(path), "..", "release"))
	return bytes.Contains(release, []byte("MODULES=")) && !bytes.Contains(release, []byte("jdk.jdwp.agent"))
}

// Tap passes one of the command's streams on, and notices a JVM that the agent kept from starting.
func (w *Watcher) Tap(out io.Writer) io.Writer { return io.MultiWriter(out, &tap{watcher: w}) }

type tap struct {
	watcher *Watcher
	tail    []byte // of the last write, as a message may be cut anywhere
}

func (t *tap) Write(p []byte) (int, error) {
	const longestFailure = 64
	text := append(t.tail, p...)
	for failure, remark := range failures {
		if bytes.Contains(text, []byte(failure)) {
			t.watcher.trouble(remark)
		}
	}
	t.tail = append(text[:0], text[max(0, len(text)-longestFailure):]...)
	return len(p), nil
}

// Remarks returns what the user should know about how the JVMs were watched.
func (w *Watcher) Remarks() []string {
	remarks := slices.Clone(w.troubles)
	switch {
	case w.jvms == 0 && len(remarks) == 0:
		remarks = append(remarks, unwatched)
	case len(w.overflows) == 0 && len(remarks) == 0:
		remarks = append(remarks, fmt.Sprintf("no stack overflowed in the %s that --prove watched.", plural(w.jvms)))
	}
	if w.outlived > 0 {
		remarks = append(remarks, outlivedBy)
	}
	return remarks
}

func plural(jvms int) string {
	if jvms == 1 {
		return "JVM"
	}
	return fmt.Sprintf("%d JVMs", jvms)
}
