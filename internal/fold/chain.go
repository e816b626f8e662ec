package fold

import (
	"bytes"
	"fmt"
)

const (
	chainIntro   = "through reference chain: "
	longestLink  = 1 << 10
	longestCycle = 200 // links in one turn
	keptTurns    = 2   // a property is a suspect only where it is seen to recur
	fewestLinks  = 100 // left out; shorter chains come with ordinary errors
)

// arrows are the separator of a reference chain: as Jackson writes it, and as JSON and XML may escape it.
var arrows = [][]byte{[]byte("]->"), []byte(`]-\u003e`), []byte(`]-\u003E`), []byte("]-&gt;")}

// chainEdits shortens each of Jackson's reference chains in whole lines, which start at offset, to its first turns and a count.
func chainEdits(text []byte, offset int64) []edit {
	var edits []edit
	for {
		at := bytes.Index(text, []byte(chainIntro))
		if at < 0 {
			return edits
		}
		text, offset = text[at+len(chainIntro):], offset+int64(at+len(chainIntro))
		links, arrow := splitLinks(text)
		if from, to, period := repeatedLinks(links); to-from >= fewestLinks {
			count := fmt.Sprintf("... %d folded links: the %d before, over and over%s", to-from, period, arrow[1:])
			edits = append(edits, edit{offset + size(links[:from]), offset + size(links[:to]), count})
		}
		text, offset = text[size(links):], offset+size(links)
	}
}

// splitLinks returns the links that text starts with, each with its arrow. The last link of a chain has none, and is not among them.
func splitLinks(text []byte) (links [][]byte, arrow []byte) {
	for _, arrow = range arrows {
		for rest := text; ; {
			end := bytes.Index(rest[:min(len(rest), longestLink)], arrow)
			if end < 0 || bytes.Contains(rest[:end], []byte("])")) || bytes.IndexByte(rest[:end], '\n') >= 0 {
				break
			}
			links, rest = append(links, rest[:end+len(arrow)]), rest[end+len(arrow):]
		}
		if links != nil {
			return links, arrow
		}
	}
	return nil, nil
}

// repeatedLinks finds whole turns that repeat the turn before them, around the middle of a chain.
func repeatedLinks(links [][]byte) (from, to, period int) {
	middle := len(links) / 2
	for period = 1; period <= min(longestCycle, middle); period++ {
		for from = middle; from > period && bytes.Equal(links[from-1], links[from-1-period]); {
			from--
		}
		for to = middle; to < len(links) && bytes.Equal(links[to], links[to-period]); {
			to++
		}
		if to-from >= middle {
			return from + (keptTurns-1)*period, to - (to-from)%period, period
		}
	}
	return 0, 0, 0
}

func size(links [][]byte) (n int64) {
	for _, link := range links {
		n += int64(len(link))
	}
	return n
}
