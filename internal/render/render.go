// Package render writes a report in each of the output formats.
package render

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/page"
	"github.com/whyloop/whyloop/internal/render/github"
	"github.com/whyloop/whyloop/internal/render/markdown"
	"github.com/whyloop/whyloop/internal/render/text"
)

// Options shape the text format. The other formats always hold everything.
type Options = text.Options

// The formats that can also be written a finding at a time.
const (
	Text   = "text"
	NDJSON = "ndjson"
)

type writeFunc func(io.Writer, *detect.Report, Options) error

var formats = []struct {
	name  string
	write writeFunc
}{
	{Text, text.Write},
	{"json", writeJSON},
	{NDJSON, writeNDJSON},
	{"markdown", whole(markdown.Write)},
	{"html", whole(page.Write)},
	{"github", whole(github.Write)},
}

// whole adapts a format that has no options.
func whole(write func(io.Writer, *detect.Report) error) writeFunc {
	return func(w io.Writer, r *detect.Report, _ Options) error { return write(w, r) }
}

// Formats lists the names that Write accepts.
func Formats() []string {
	names := make([]string, len(formats))
	for i, format := range formats {
		names[i] = format.name
	}
	return names
}

// Write writes a report in the named format.
func Write(w io.Writer, format string, r *detect.Report, o Options) error {
	for _, known := range formats {
		if known.name != format {
			continue
		}
		out := bufio.NewWriterSize(w, 64<<10)
		if err := known.write(out, r, o); err != nil {
			return err
		}
		return out.Flush()
	}
	return fmt.Errorf("unknown format %q: use one of %s", format, strings.Join(Formats(), ", "))
}
