package launch

import (
	"bytes"
	"io"
	"regexp"
	"strings"
	"sync"
)

const (
	// optionsVariable is read by every JVM, however it is started.
	optionsVariable = "JAVA_TOOL_OPTIONS"
	// depthOption names a large number, because JDKs disagree on whether 0 or -1 means no limit.
	depthOption = "-XX:MaxJavaStackTraceDepth=1000000"
	noticeStart = "Picked up " + optionsVariable + ": "
)

// jvmOptions are what the command finds in optionsVariable.
type jvmOptions struct {
	added []string
	own   string // the user's
}

// String puts the user's own options last, where they win.
func (o jvmOptions) String() string {
	options := append([]string{depthOption}, o.added...)
	if o.own != "" {
		options = append(options, o.own)
	}
	return strings.Join(options, " ")
}

// mavenVariable holds the options of Maven's own JVM, whose properties configure its plugins.
const mavenVariable = "MAVEN_OPTS"

// untrimmed keeps Surefire 2 from cutting a trace down to the test class's frames.
func untrimmed(own string) string { return strings.TrimSpace("-DtrimStackTrace=false " + own) }

// levelTag matches what a build tool puts before a line that it relays from a forked JVM.
var levelTag = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\x1b\[[\d;]*m|\s)*\[(\x1b\[[\d;]*m|[A-Za-z])+\](\x1b\[[\d;]*m|\s)*$`)
})

// A noticeFilter makes a JVM's "Picked up" line read as it would without us: it is gone, or it
// names the user's own options. Only the start of such a line is ever held back, so prompts show.
type noticeFilter struct {
	w       io.Writer
	notice  []byte // as the JVM prints it
	own     string
	held    []byte
	midLine bool
}

func newNoticeFilter(w io.Writer, options jvmOptions) *noticeFilter {
	return &noticeFilter{w: w, notice: []byte(noticeStart + options.String()), own: options.own}
}

func (f *noticeFilter) Write(p []byte) (int, error) {
	text := append(f.held, p...)
	f.held = nil
	kept := make([]byte, 0, len(text))
	for line := range bytes.Lines(text) {
		whole := bytes.HasSuffix(line, []byte("\n"))
		switch {
		case whole:
			kept = append(kept, f.restore(line)...)
		case !f.midLine && bytes.HasPrefix(f.notice, bytes.TrimSuffix(line, []byte("\r"))):
			f.held = line
			continue
		default:
			kept = append(kept, line...)
		}
		f.midLine = !whole
	}
	if _, err := f.w.Write(kept); err != nil {
		return 0, err
	}
	return len(p), nil
}

func (f *noticeFilter) restore(line []byte) []byte {
	before, after, found := bytes.Cut(line, f.notice)
	switch {
	case !found || strings.TrimSpace(string(after)) != "":
		return line
	case f.own != "":
		return []byte(string(before) + noticeStart + f.own + string(after))
	case !f.midLine && levelTag().Match(before):
		return nil
	}
	return before
}

// Close writes what was held back. It leaves the underlying writer open.
func (f *noticeFilter) Close() error {
	if len(f.held) == 0 {
		return nil
	}
	_, err := f.w.Write(f.held)
	return err
}
