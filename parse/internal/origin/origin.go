// Package origin works out when, where and on which thread a trace was logged, from the text around it.
package origin

import (
	"cmp"
	"encoding/csv"
	"strings"
	"time"

	"github.com/whyloop/whyloop/parse/internal/prefix"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// An Origin is what the clues say. Each part is empty where they say nothing.
type Origin struct {
	Thread, Source, Service, Message, Test string
	Time                                   Time
}

// longestPause is how much older than a trace's record that of the line above may be, and still introduce it.
const longestPause = time.Minute

// timeOf returns the time of a record.
func timeOf(stamp trace.Stamp) Time {
	if stamp.At.IsZero() {
		return ParseTime(stamp.Text)
	}
	return Time{stamp.At.UTC(), stamp.Zoned}
}

// Of reads the clues. What the application wrote counts for more than what its carriers added, unless it leaves out the zone.
func Of(c *trace.Clues) Origin {
	logged, recorded := readAbove(c.Above), timeOf(c.Record.Time)
	if above := timeOf(c.AboveTime); !above.IsZero() && recorded.Sub(above.Time) > longestPause {
		logged = Origin{}
	}
	if before := []byte(c.Before); prefix.IsLogged(before) || prefix.HasWords(before) && logged.Message == "" {
		logged = readBefore(c.Before)
	} else if logged.Time.IsZero() && c.Thread != "" && logged.Thread == "" {
		logged.Message = "" // an uncaught throwable or a dump has nothing to do with what was printed last
	}
	inner, outer := readLine(c.Prefix), readLine(c.Record.Prefix)
	if c.Dump > 0 { // whichever thread logged the dump, the threads in it have their own names or none
		logged.Thread, inner.Thread = "", ""
	}
	return Origin{
		Thread:  cmp.Or(c.Thread, c.Record.Thread, logged.Thread, inner.Thread),
		Source:  cmp.Or(outer.Source, c.Record.Source, inner.Source, logged.Source),
		Service: cmp.Or(c.Record.Service, outer.Service, inner.Service, logged.Service),
		Message: cmp.Or(c.Record.Message, logged.Message),
		Time:    bestTime(logged.Time, inner.Time, recorded, outer.Time),
	}.withTest(c.Before, c.Above)
}

// readBefore reads the part of a header's line to its left: a log line, or the cells of a CSV export.
func readBefore(before string) Origin {
	o := readLine(strings.TrimRight(before, ` :,"['`))
	if strings.HasSuffix(before, `,"`) {
		cells := csv.NewReader(strings.NewReader(strings.TrimSuffix(before, `,"`)))
		if cell, err := cells.Read(); err == nil {
			o.Message = cell[len(cell)-1]
		}
	}
	return o
}

// readAbove reads the lines above a header. The nearest has the message.
func readAbove(lines string) Origin {
	var o Origin
	for line := range strings.SplitSeq(lines, "\n") {
		if _, thread, found := strings.Cut(line, "FATAL EXCEPTION: "); found {
			thread, _, _ = strings.Cut(thread, " (") // Android Studio's link
			return Origin{Thread: thread, Message: "FATAL EXCEPTION: " + thread, Time: readLine(line).Time}
		}
		next := readLine(line)
		if next.Time.IsZero() {
			next.Time, next.Thread = o.Time, cmp.Or(next.Thread, o.Thread)
		}
		o = next
	}
	return o
}

// readLine takes a log line, or the prefix of one, apart.
// Layouts differ, but they put a time, a level, a thread in brackets and a logger before the message.
func readLine(line string) (o Origin) {
	if line = strings.TrimSpace(line); line == "" {
		return o
	}
	rest := o.cutSource(line)
	if o.Source == "" && !prefix.IsLogged([]byte(line)) { // brackets in other text are not a thread's
		if text.IsName(line[0]) || line[0] == '[' {
			o.Message = line
		}
		return o
	}
	const mostFields = 12
	for fields, before := 0, ""; rest != "" && rest != before && fields < mostFields; fields++ {
		before, rest = rest, strings.TrimLeft(o.cutField(rest), " \t,|")
	}
	if rest != line {
		rest = cutLogger(rest)
	}
	o.Message = strings.TrimSpace(rest)
	return o
}

func (o *Origin) cutSource(line string) string {
	if rest, found := strings.CutPrefix(line, "[pod/"); found {
		name, rest, _ := strings.Cut(rest, "]")
		o.Source, _, _ = strings.Cut(name, "/")
		return strings.TrimSpace(rest)
	}
	name, rest, found := strings.Cut(line, "| ")
	if !found {
		name, found = strings.CutSuffix(line, "|")
	}
	if name = strings.TrimSpace(name); found && name != "" && text.IsLetter(name[0]) && !strings.ContainsAny(name, " :") && !prefix.IsLevel([]byte(name)) {
		o.Source, o.Service = name, strings.TrimRight(strings.TrimRight(name, "0123456789"), "-_")
		return strings.TrimSpace(rest)
	}
	return line
}

// cutField reads one field from the start of s, or returns s where the message begins.
func (o *Origin) cutField(s string) string {
	if t, length := leadingTime(s); length > 0 {
		o.Time = bestTime(t, o.Time)
		return o.cutSyslog(s[length:])
	}
	if end := text.GroupEnd([]byte(s[:min(len(s), 200)]), 0); end > 0 {
		o.noteBracketed(strings.TrimSpace(s[1:end]), s[0])
		return strings.TrimPrefix(s[end+1:], ":")
	}
	word, rest, _ := strings.Cut(s, " ")
	if name, found := strings.CutPrefix(word, "thread="); found {
		o.Thread = name
		return rest
	}
	if comma := strings.IndexByte(word, ','); comma > 0 {
		word, rest = word[:comma], s[comma:]
	}
	if prefix.IsLevel([]byte(strings.TrimSuffix(word, ":"))) || word == "---" || word == "stdout" || word == "stderr" || word == "F" ||
		!o.Time.IsZero() && strings.Trim(word, "0123456789") == "" && strings.HasPrefix(strings.TrimSpace(rest), "---") {
		return rest
	}
	return s
}

// cutSyslog reads ` host java[4711]:`.
func (o *Origin) cutSyslog(s string) string {
	host, rest, _ := strings.Cut(strings.TrimSpace(s), " ")
	process, rest, _ := strings.Cut(rest, " ")
	if !strings.HasSuffix(process, "]:") || strings.IndexByte(process, '[') <= 0 || prefix.IsLevel([]byte(host)) {
		return s
	}
	o.Source = host
	o.Service, _, _ = strings.Cut(process, "[")
	return rest
}

func (o *Origin) noteBracketed(inside string, opener byte) {
	if t, length := leadingTime(inside); length > 0 {
		o.Time = bestTime(t, o.Time)
		return
	}
	if slash := strings.LastIndexByte(inside, '/'); slash > 0 && prefix.IsLevel([]byte(inside[slash+1:])) { // Minecraft
		o.Thread = inside[:slash]
		return
	}
	isLogger := strings.Count(inside, ".") > 1 && !strings.Contains(inside, "-") || strings.HasPrefix(strings.ToLower(inside), "std")
	isLevel := len(inside) <= len("WARNING") && prefix.IsLevel([]byte(strings.ToUpper(inside)))
	if inside == "" || isLogger || isLevel || strings.ContainsAny(inside, ",=") && opener == '[' {
		return
	}
	// Spring Boot puts the application's name first, and WildFly the logger's; trace IDs and the like come after.
	if o.Thread == "" || opener == '(' || looksLikeThread(inside) && !looksLikeThread(o.Thread) {
		o.Thread = inside
	}
}

func looksLikeThread(name string) bool {
	lower := strings.ToLower(name)
	dash := strings.LastIndexByte(name, '-')
	return name == "main" || strings.Contains(lower, "thread") || dash > 0 && len(name)-dash <= 5 && strings.Trim(name[dash+1:], "0123456789") == ""
}

// cutLogger drops a logger's name, and the dash or colon after it.
func cutLogger(s string) string {
	word, rest, _ := strings.Cut(s, " ")
	rest = strings.TrimLeft(rest, " ")
	switch {
	case word == "-" || word == ":":
		return rest
	case strings.HasPrefix(rest, "- ") || strings.HasPrefix(rest, ": ") || rest == "-" || rest == ":":
		return rest[1:]
	case strings.Count(strings.TrimSuffix(word, "."), ".") > 1 && !strings.Contains(word, ","):
		return rest
	}
	return s
}
