package main

import (
	"cmp"
	"io"
	"os"
	"runtime"
	"strconv"
	"strings"

	"github.com/mattn/go-colorable"
	"github.com/spf13/pflag"
	"golang.org/x/term"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/render"
)

// outputFlags say how a report is written.
type outputFlags struct {
	format, color string
	full          bool
}

func (f *outputFlags) register(flags *pflag.FlagSet) {
	choiceVar(flags, &f.format, "format", "FORMAT", "how to write the report", render.Formats()...)
	choiceVar(flags, &f.color, "color", "WHEN", "when to use colour", "auto", "always", "never")
	flags.BoolVar(&f.full, "full", false, "show every frame of a turn, and every finding")
}

func (f *outputFlags) write(w io.Writer, report *detect.Report) error {
	return render.Write(w, f.format, report, f.options(w))
}

// options fits the text to what w can show.
func (f *outputFlags) options(w io.Writer) render.Options {
	o := render.Options{Full: f.full, ASCII: !localeIsUTF8(), Width: columns(w), Direct: terminal(w) != nil}
	o.Color = f.color == "always" || f.color == "auto" && o.Direct && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	if o.Color {
		colorable.EnableColorsStdout(nil) // a Windows console obeys colour codes only when asked to
	}
	return o
}

// columns returns the width at which w will be read, or 0. What goes into a pipe mostly comes back,
// through tee or a pager, to the terminal of standard error.
func columns(w io.Writer) int {
	if columns, err := strconv.Atoi(os.Getenv("COLUMNS")); err == nil && columns > 0 && terminal(w) == nil {
		return columns
	}
	screen := terminal(w)
	if _, isFile := w.(*os.File); screen == nil && isFile && sizeOf(w) < 0 {
		screen = terminal(os.Stderr)
	}
	if screen == nil {
		return 0
	}
	width, _, _ := term.GetSize(int(screen.Fd()))
	return width
}

// terminal returns the file behind a stream that is a terminal, and else nil.
func terminal(stream any) *os.File {
	if file, ok := stream.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return file
	}
	return nil
}

func localeIsUTF8() bool {
	locale := strings.ToLower(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_CTYPE"), os.Getenv("LANG")))
	if locale == "" && runtime.GOOS == "windows" {
		return os.Getenv("WT_SESSION") != "" // Windows Terminal has the glyphs; the old console's fonts do not
	}
	return strings.Contains(locale, "utf-8") || strings.Contains(locale, "utf8")
}
