package corpus

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/corpus/internal/specimen"
	"github.com/whyloop/whyloop/detect"
)

const (
	notOverconfident  = "confidence, no higher than is due"
	notUnderconfident = "confidence, no lower than is due"
)

// measures are what a diagnosis is judged by, in the order of the accuracy table.
var measures = []string{
	"findings", "cause", "cause, where confidence is high", notOverconfident, notUnderconfident, "reason, where told",
	"members", "period", "blame", "chain", "deadlocked threads",
}

// levels are the levels of confidence, lowest first.
var levels = []string{string(detect.Low), string(detect.Medium), string(detect.High)}

// plumbing matches frames that come and go with the JDK, which a loop's members may leave out.
var plumbing = regexp.MustCompile(`(Native|Delegating|Generated|Direct)Method(Handle)?Accessor`)

// proxyName matches the name of a JDK proxy class, which depends on the order of creation.
var proxyName = regexp.MustCompile(`.*\$Proxy\d*`)

// A mark is the outcome of one measure on one finding.
type mark struct {
	measure   string
	right     bool
	want, got any
}

func (m mark) String() string { return fmt.Sprintf("%s: want %v, got %v", m.measure, m.want, m.got) }

// judge compares findings with their labels. A missing finding and an extra one both fail.
func judge(want []specimen.Finding, got []detect.Finding) []mark {
	wantKinds := each(want, func(f specimen.Finding) string { return f.Kind })
	gotKinds := each(got, func(f detect.Finding) string { return string(f.Kind) })
	marks := []mark{same("findings", wantKinds, gotKinds)}
	for i, label := range want {
		var finding detect.Finding // a missing finding is wrong by every measure
		if i < len(got) {
			finding = got[i]
		}
		if label.Kind == string(detect.Deadlock) {
			marks = append(marks, judgeDeadlock(label, finding.Stall))
			continue
		}
		marks = slices.Concat(marks, judgeCause(label, finding), judgeLoop(label, finding.Loop))
		marks = append(marks, judgeBlame(label, finding.Blame))
	}
	return marks
}

func judgeDeadlock(label specimen.Finding, stall *detect.Stall) mark {
	var threads []string
	if stall != nil {
		threads = each(stall.Threads, func(t detect.Thread) string { return t.Name })
	}
	return same("deadlocked threads", asSet(label.Threads), asSet(threads))
}

func judgeCause(label specimen.Finding, finding detect.Finding) []mark {
	var cause detect.Cause
	if finding.Cause != nil {
		cause = *finding.Cause
	}
	marks := []mark{among("cause", label.Causes, cause.ID)}
	if cause.Confidence == detect.High {
		marks = append(marks, among("cause, where confidence is high", label.Causes, cause.ID))
	}
	if cause.Reason != detect.ReasonUnknown {
		marks = append(marks, among("reason, where told", []string{label.Reason}, string(cause.Reason)))
	}
	excess := slices.Index(levels, string(cause.Confidence)) - slices.Index(levels, label.Confidence)
	marks = append(marks,
		mark{notOverconfident, excess <= 0, label.Confidence, cause.Confidence},
		mark{notUnderconfident, excess >= 0, label.Confidence, cause.Confidence},
	)
	if label.Chain != nil {
		marks = append(marks, same("chain", label.Chain, each(finding.Chain, simpleName)))
	}
	return marks
}

func judgeLoop(label specimen.Finding, loop *detect.Loop) []mark {
	if loop == nil {
		loop = &detect.Loop{}
	}
	want, got := periodText(label.Period), periodText(loop.Period)
	return []mark{
		same("members", stableMembers(label.Members), stableMembers(loop.Members)),
		{"period", want == got, want, got},
	}
}

// judgeBlame wants no blame where no frame leads to the fix: it would send the reader to the wrong place.
func judgeBlame(label specimen.Finding, blame []detect.Blame) mark {
	blamed := each(blame, func(b detect.Blame) string { return b.Class + "." + b.Method })
	if len(label.Blame) == 0 || len(blamed) == 0 {
		return same("blame", label.Blame, blamed)
	}
	return among("blame", label.Blame, blamed[0])
}

func same(measure string, want, got []string) mark {
	return mark{measure, slices.Equal(want, got), want, got}
}

func among(measure string, want []string, got string) mark {
	return mark{measure, slices.Contains(want, got), want, got}
}

func stableMembers(members []string) []string {
	named := each(members, func(member string) string { return proxyName.ReplaceAllLiteralString(member, "$Proxy") })
	return asSet(slices.DeleteFunc(named, plumbing.MatchString))
}

func periodText(period *int) string {
	if period == nil {
		return "none"
	}
	return fmt.Sprint(*period)
}

func simpleName(class string) string { return class[strings.LastIndexByte(class, '.')+1:] }

func asSet(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }

func each[T any](items []T, name func(T) string) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	return names
}

// A scoreboard holds the marks of many cases.
type scoreboard []mark

func (s *scoreboard) add(marks []mark) { *s = append(*s, marks...) }

// String is a Markdown table with a row for each measure.
func (s *scoreboard) String() string {
	right, judged := map[string]int{}, map[string]int{}
	for _, m := range *s {
		judged[m.measure]++
		if m.right {
			right[m.measure]++
		}
	}
	var table strings.Builder
	table.WriteString("| Measure | Right | Of |\n| --- | ---: | ---: |\n")
	for _, measure := range measures {
		fmt.Fprintf(&table, "| %s | %d | %d |\n", measure, right[measure], judged[measure])
	}
	return table.String()
}
