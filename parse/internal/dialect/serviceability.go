package dialect

import (
	"bytes"
	"strings"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// serviceabilityFrame matches `com.shop.Order.total(int) @bci=16, line=77 (Compiled frame)`,
// from jstack -F and jhsdb, and the `bci:16 line:77` of their mixed mode.
type serviceabilityFrame struct {
	Name      string    `parser:"@Text"`
	Arguments string    `parser:"'(' @(Text | ' ' | ',')* ')'"`
	Settings  []setting `parser:"((' ' | ',')+ @@?)*"`
	Remark    string    `parser:"('(' @(Text | Mark)*)?"`
}

type setting struct {
	Name  string `parser:"@Text ('=' | ':')"`
	Value string `parser:"@Text"`
}

var serviceability = grammar[serviceabilityFrame]{marks: "() ,=:"}

func (s serviceabilityFrame) frame() Frame {
	f := Frame{Arguments: s.Arguments}
	f.Class, f.Method = splitName(s.Name)
	f.Class = strings.Replace(f.Class, "+0x", "/0x", 1)
	for _, setting := range s.Settings {
		if setting.Name == "line" {
			f.Line = lineNumber(setting.Value)
		}
	}
	return f
}

func locateServiceability(row []byte, c call) (Match, bool) {
	if !text.HasAnyPrefix(row[c.shut+1:], " @bci=", " bci:") || !isQualified(row[c.start:c.end]) {
		return Match{}, false
	}
	from := text.SkipBack(row, c.start, func(c byte) bool { return text.IsSpace(c) || c == '-' || c == '*' })
	if address := text.SkipBack(row, from, text.IsName); text.HasPrefix(row[address:], "0x") {
		from = address
	}
	end := len(text.TrimRight(row))
	if remark := bytes.IndexByte(text.Head(row[c.shut+1:], maxGroupBytes), ')'); remark >= 0 {
		end = c.shut + 1 + remark + 1
	}
	return Match{Dialect: Serviceability, From: from, Start: c.start, End: end}, true
}
