package fold

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/render/words"
)

// tag starts a row that the parser knows to pass over.
const tag = "[whyloop] "

// countRow stands for frames that were left out. The parser reads both forms back.
func countRow(frames, period int) string {
	if period == 0 {
		return fmt.Sprintf("... %d folded frames: the calls above, in varying order", frames)
	}
	return fmt.Sprintf("... %d folded frames: the %d above, over and over", frames, period)
}

func diagnosisLine(f *detect.Finding) string {
	line := fmt.Sprintf("%s (%s, %s)", f.Summary(), words.Verdict(f), f.Fingerprint)
	if len(f.Blame) > 0 {
		line += "; open " + f.Blame[0].String()
	}
	return tag + inAnyCarrier(line)
}

// repeatLine avoids the name of the error, which would make it a header wherever it does not start a line.
// It names the thread, if one is given, in place of the header that did.
func repeatLine(f *detect.Finding, times int, thread string) string {
	line := fmt.Sprintf("stack overflow %s, for the %s time: %s", f.Fingerprint, humanize.Ordinal(times), f.Summary())
	if thread != "" {
		line += " (thread " + thread + ")"
	}
	return tag + inAnyCarrier(line)
}

// inAnyCarrier replaces the characters that JSON, XML or CSV would need escaped.
func inAnyCarrier(text string) string {
	return strings.NewReplacer(`"`, "'", `\`, "/", "->", "to", "<", "(", ">", ")", "&", "+").Replace(words.Clean(text))
}
