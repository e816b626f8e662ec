package source

import (
	"fmt"
	"slices"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/prose"
)

// maxListed bounds the files or fields that one note names, and the notes about files.
const maxListed = 3

// An annotator adds what a Tree knows to one finding.
type annotator struct {
	*Tree
	finding   *detect.Finding
	places    map[frameKey]*place // nil where the frame has no single place
	doubts    map[*file]bool      // files that already have a note
	missedApp bool
	found     bool
}

type frameKey struct {
	class, method string
	line          int
}

// annotate fills in the Source of a finding's frames and its Fields, and adds Notes where
// the sources do not match the trace or leave a doubt. Doing it twice changes nothing.
func (t *Tree) annotate(f *detect.Finding) *annotator {
	t.index()
	a := &annotator{Tree: t, finding: f, places: map[frameKey]*place{}, doubts: map[*file]bool{}}
	a.annotateFrames()
	if f.Cause != nil {
		a.closeCycle()
	}
	a.resolveSuspects()
	for _, r := range t.roots {
		if r.err != nil {
			a.note("The sources in %s were not read: %v.", r.dir, r.err)
		}
	}
	if t.truncated {
		a.note("The search for sources stopped after %d files. Name a smaller directory with `--source`.", maxEntries)
	} else if t.chosen && a.missedApp && !a.found {
		a.note("The `--source` directories hold none of the application's classes in this trace.")
	}
	return a
}

// annotateFrames takes the loop first, where it is known what each line should call.
func (a *annotator) annotateFrames() {
	f := a.finding
	if f.Loop != nil {
		for i := range f.Loop.Frames {
			a.annotateFrame(&f.Loop.Frames[i], calleeOf(f.Loop, i))
		}
	}
	for i := range f.Blame {
		a.annotateFrame(&f.Blame[i].Frame, "")
	}
	if f.Stack != nil {
		for _, step := range slices.Concat(f.Stack.LeadIn, f.Stack.Tip) {
			a.annotateFrame(step.Frame, "")
		}
	}
	if f.Stall != nil {
		for _, thread := range f.Stall.Threads {
			a.annotateFrame(thread.Frame, "")
		}
	}
}

// calleeOf names the method that frame i of a loop calls, where that is certain.
func calleeOf(loop *detect.Loop, i int) string {
	if loop.Period == nil || loop.Weak {
		return ""
	}
	return loop.Frames[(i+len(loop.Frames)-1)%len(loop.Frames)].Method
}

func (a *annotator) annotateFrame(frame *detect.Frame, callee string) {
	if frame == nil {
		return
	}
	if p := a.placeOf(frame, callee); p != nil && p.line > 0 {
		source := p.file.source(p.line)
		source.Stale = p.mismatch != ""
		frame.Source = &source
	}
}

func (a *annotator) placeOf(frame *detect.Frame, callee string) *place {
	key := frameKey{class: frame.Class, method: frame.Method}
	if frame.Line != nil {
		key.line = *frame.Line
	}
	p, known := a.places[key]
	if !known {
		p = a.choose(frame, a.locate(frame, callee))
		a.places[key] = p
	}
	return p
}

func (a *annotator) choose(frame *detect.Frame, places []place) *place {
	if len(places) == 0 {
		a.missedApp = a.missedApp || frame.App
		return nil
	}
	a.found = true
	first := places[0]
	switch {
	case len(places) > 1:
		var paths []string
		for _, p := range places {
			paths = append(paths, p.file.path())
		}
		a.doubt(first.file, "%s could be in %s. Choose one with `--source`.", frame.Class, listed(paths, "or"))
		return nil
	case first.mismatch != "":
		a.doubt(first.file, "%s does not match the trace (%s). Check out the version that ran.", first.file.path(), first.mismatch)
	}
	return &first
}

// doubt notes something about a file, once.
func (a *annotator) doubt(f *file, format string, args ...any) {
	if !a.doubts[f] && len(a.doubts) < maxListed {
		a.doubts[f] = true
		a.note(format, args...)
	}
}

func (a *annotator) note(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(a.finding.Notes, text) {
		a.finding.Notes = append(a.finding.Notes, text)
	}
}

func (a *annotator) addField(f *field) {
	entry := detect.Field{Class: f.owner.qualifiedName(), Name: f.name, Source: f.owner.file.source(f.line)}
	if !slices.Contains(a.finding.Fields, entry) {
		a.finding.Fields = append(a.finding.Fields, entry)
	}
}

// listed joins the first few items as a sentence would.
func listed(items []string, conjunction string) string {
	return prose.List(items, conjunction, maxListed+1)
}
