package words

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"
)

// Number writes n with its thousands apart: 1,024.
func Number(n int) string { return humanize.Comma(int64(n)) }

// Count writes n before a regular noun: "1 frame", "1,024 frames".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Times writes "once", "twice" or "3 times".
func Times(n int) string {
	switch n {
	case 1:
		return "once"
	case 2:
		return "twice"
	}
	return Number(n) + " times"
}

// List joins the first limit names, cleaned, and says that there are others.
// It does not count them, as a finding keeps only its first names.
func List(names []string, limit int) string {
	if len(names) > limit {
		return fmt.Sprintf("%s and others", Clean(strings.Join(names[:limit], ", ")))
	}
	return Clean(strings.Join(names, ", "))
}

// FrameCap is where the JVM cuts a trace. A stack's depth differs from it once inlined frames are put back.
const FrameCap = "1,024 frames"
