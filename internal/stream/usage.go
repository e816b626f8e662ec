package stream

import (
	"bytes"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/parse"
)

// usage counts what makes a stream's parser and session grow.
type usage struct {
	partialLine int // bytes since the last line break
	longestLine int // of those that took several writes; the parser keeps a buffer of that size
	openFrames  int
	dump        int // the number of the last thread dump, whose threads the session keeps
	threads     int
	bugs        map[string]struct{}
}

func (u *usage) addText(text []byte) {
	first, last := bytes.IndexByte(text, '\n'), bytes.LastIndexByte(text, '\n')
	if first < 0 {
		u.partialLine += len(text)
	} else {
		u.longestLine = max(u.longestLine, u.partialLine+first)
		u.partialLine = len(text) - last - 1
	}
	u.longestLine = max(u.longestLine, u.partialLine)
}

func (u *usage) addRecord(record parse.Record) {
	u.addText(record.Text)
	if !record.Partial {
		u.partialLine = 0
	}
}

func (u *usage) addTrace(trace *parse.Trace, raised []detect.Finding) {
	if u.bugs == nil {
		u.bugs = map[string]struct{}{}
	}
	for i := range raised {
		u.bugs[raised[i].Fingerprint] = struct{}{}
	}
	if trace.Stacks()[0].Role() != parse.Thread {
		return
	}
	if dump := trace.Origin().Dump; dump != u.dump {
		u.dump, u.threads = dump, 0
	}
	u.threads++
}

// Size estimates the bytes that the stream holds, as of the last Review.
func (s *Stream) Size() int {
	const perStream, perFrame, perThread, perFinding = 32 << 10, 64, 1 << 10, 16 << 10
	u := &s.usage
	return perStream + 2*u.longestLine + perFrame*u.openFrames + perThread*u.threads + perFinding*len(u.bugs)
}
