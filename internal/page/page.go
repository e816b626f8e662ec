// Package page shows a report in a browser: as one self-contained file, and inside the paste page
// of `whyloop serve`. The view is rendered here alone; the page's script only fetches and places it.
package page

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"strings"
	"sync"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/render/outline"
	"github.com/whyloop/whyloop/internal/render/words"
)

//go:embed templates assets examples
var files embed.FS

//go:embed report.css
var stylesheet string

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"stylesheet": func() template.CSS { return template.CSS(stylesheet) },
		"policy":     policy,
		"clean":      words.Clean,
		"trim":       strings.TrimSpace,
		"spans":      words.Spans,
		"location":   splitLocation,
		"fileName":   fileName,
		"reason":     outline.Reason,
		"chainLabel": outline.ChainLabel,
		"fixLabel":   words.FixLabel,
		"capital":    capital,
		"shorten":    words.Shorten,
		"count":      words.Count,
		"number":     words.Number,
		"times":      words.Times,
		"list":       words.List,
		"place":      words.Place,
		"when":       words.When,
		"kind":       words.KindName,
		"proofLabel": words.ProofLabel,
		"libraries":  words.Libraries,
		"topic":      words.Topic,
		"confidence": words.Confidence,
		"occurred":   words.Occurrences,
		"noFindings": words.NoFindings,
		"ungrouped":  words.Ungrouped,
		"understood": func() string { return words.Understood },
		"extent":     outline.Extent,
		"places":     outline.Places,
		"bugID":      words.BugID,
		"services":   words.Services,
		"noCaller":   func() string { return words.HiddenCaller },
	}).ParseFS(files, "templates/*.html"))
})

// policy is the content security policy of a report: its own stylesheet, and nothing else.
// It ends with style-src, to which the paste page adds.
var policy = sync.OnceValue(func() string {
	sum := sha256.Sum256([]byte(stylesheet))
	return "default-src 'none'; base-uri 'none'; form-action 'none'; style-src 'sha256-" +
		base64.StdEncoding.EncodeToString(sum[:]) + "'"
})

// Write writes r as an HTML document that needs no other file and runs no script.
func Write(w io.Writer, r *detect.Report) error {
	buffered := bufio.NewWriter(w)
	if err := cmp.Or(templates().ExecuteTemplate(buffered, "report.html", newReportView(r)), buffered.Flush()); err != nil {
		return fmt.Errorf("write HTML: %w", err)
	}
	return nil
}
