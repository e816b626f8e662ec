package words

import (
	"strings"

	"github.com/whyloop/whyloop/detect"
)

// longestThreadName keeps a headline a headline: some servers name a thread after its whole request.
const longestThreadName = 60

// Headline is the first line of a finding, which makes sense alone in a ticket.
func Headline(f *detect.Finding) string {
	thread := HeadlineThread(f)
	if thread == "" {
		return Title(f)
	}
	if !strings.HasPrefix(thread, "virtual thread #") { // what stands in for the name of one that has none
		thread = `thread "` + thread + `"`
	}
	return Clean(KindName(f.Kind) + " in " + thread + ": " + statement(f))
}

// HeadlineThread is the thread that a headline names, or "".
func HeadlineThread(f *detect.Finding) string {
	if f.Stall != nil {
		return ""
	}
	return Shorten(f.Example.Thread, longestThreadName)
}

// Title is the Headline without free text from the log, for alerts.
func Title(f *detect.Finding) string {
	return Clean(KindName(f.Kind) + ": " + statement(f))
}

func statement(f *detect.Finding) string {
	if lead, method := Pointer(f); method != "" {
		return f.Summary() + "; " + lead + " " + method
	}
	return f.Summary()
}

// Pointer is what a headline adds where the summary leaves out the method to fix, as in "fix in" and
// "Order.toString". Both are "" where there is nothing to add.
func Pointer(f *detect.Finding) (lead, method string) {
	if len(f.Blame) == 0 {
		return "", ""
	}
	method = Method(&f.Blame[0].Frame)
	switch {
	case namesWhole(f.Summary(), method):
		return "", ""
	case Confidence(f) == detect.Low || !f.Blame[0].App: // a library is seldom the reader's to change
		return "look at", method
	}
	return "fix in", method
}

// namesWhole does not find Order.get in BackOrder.getTotal.
func namesWhole(text, name string) bool {
	for word := range strings.FieldsSeq(text) {
		if strings.Trim(strings.TrimSuffix(word, "'s"), "`(),.:;") == name {
			return true
		}
	}
	return false
}
