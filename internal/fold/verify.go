package fold

import (
	"bytes"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect"
)

// readsBack reports whether the trace keeps its fingerprint under the edits. Some carriers cannot take a new row.
// Where the trace's lines do not give that fingerprint even unedited, they lack their context, and the edits are trusted.
func (t *heldTrace) readsBack(detector *detect.Detector, edits []edit, fingerprint string) bool {
	if top, ok := t.row(t.stacks[0], 0); ok && strings.HasSuffix(top.suffix, "\n") {
		return true // each row is a line, so another is just one more line
	}
	shows := func(text []byte) bool {
		report, err := detector.Analyze(bytes.NewReader(text))
		return err == nil && slices.ContainsFunc(report.Findings, func(f detect.Finding) bool { return f.Fingerprint == fingerprint })
	}
	start, end := t.extent()
	original := t.held.slice(start, end)
	trial := held{text: *bytes.NewBuffer(original), start: start, edits: slices.Clone(edits)}
	return shows(trial.release(end, new(bytes.Buffer))) || !shows(original)
}

// extent returns the whole lines from the trace's header to the row after its last frame, which may be `... N more`.
func (t *heldTrace) extent() (start, end int64) {
	first, last := t.stacks[0], t.stacks[len(t.stacks)-1]
	start, _ = t.lineAbove(first.Span(0).Start, t.linesUnderHeader())
	start, end = max(start, first.Span(0).Start-stride, t.held.start), t.held.end()
	lastFrame := last.Span(printed(last) - 1)
	if lastFrame.Start == lastFrame.End {
		return start, end
	}
	end = min(end, lastFrame.End+stride)
	if next := bytes.IndexByte(t.held.slice(lastFrame.End, end), '\n'); next >= 0 {
		end = lastFrame.End + int64(next) + 1
	}
	return start, end
}

// linesUnderHeader returns how many lines below its header the first frame stands.
func (t *heldTrace) linesUnderHeader() int {
	if t.line == 0 {
		return 1
	}
	return t.stacks[0].Span(0).Line - t.line
}
