package text

import (
	"fmt"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/render/words"
)

const mostThreads = 8

// stall lists threads that will not end by themselves, each with what it does and where it stands.
func (p *printer) stall(stall *detect.Stall) {
	if stall == nil {
		return
	}
	threads := stall.Threads
	if !p.Full && len(threads) > mostThreads+1 {
		threads = threads[:mostThreads]
	}
	for _, thread := range threads {
		p.prose(p.plain, indent, fmt.Sprintf(`"%s" %s`, thread.Name, thread.Doing))
		if thread.Frame != nil {
			p.rows([]row{{frame: thread.Frame}}, noRing)
		}
	}
	if rest := len(stall.Threads) - len(threads); rest > 0 {
		p.prose(p.faint, indent, fmt.Sprintf("%s %s; --full lists them", p.glyph.dots, words.Count(rest, "more thread")))
	}
	p.line()
}
