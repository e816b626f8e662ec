package assemble

import (
	"slices"

	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/prefix"
	"github.com/whyloop/whyloop/parse/internal/text"
)

type openingKind uint8

const (
	noOpening openingKind = iota
	throwableOpening
	threadOpening
)

// An opening is the line that a stack starts with.
type opening struct {
	kind   openingKind
	at     int // among the candidates
	header dialect.Header
	thread dialect.Thread
}

// findOpening finds the nearest header. A doubtful one counts only if no logger's line and no sure header
// comes first, since messages go on for many lines and name other throwables. inMessage says that the lines follow a header already.
func findOpening(lines []candidate, inMessage bool) opening {
	var doubtful opening
	near := true // no text lies between this line and the frames
	for i, c := range slices.Backward(lines) {
		if isAside(c.body) {
			continue
		}
		o, sure := c.opening(near)
		o.at = i
		if sure && (o.kind == throwableOpening || doubtful.kind != throwableOpening) {
			return o
		}
		logged := prefix.IsLogged(c.body)
		if o.kind != noOpening && (doubtful.kind == noOpening || o.kind == throwableOpening && logged && !doubtful.header.Leads) && (!inMessage || logged) {
			doubtful = o
		}
		if sure || doubtful.kind != noOpening && logged {
			break
		}
		near = false
	}
	return doubtful
}

func (c candidate) opening(near bool) (o opening, sure bool) {
	if h, found := dialect.ParseCaption(c.body); found {
		return opening{kind: throwableOpening, header: h}, true
	}
	var h dialect.Header
	named := false
	if c.header {
		h, named = dialect.FindHeader(c.body)
	}
	if named && len(text.TrimLeft(h.Before)) == 0 {
		return opening{kind: throwableOpening, header: h}, true
	}
	if t, found := dialect.ParseThread(c.body); found && (near || !t.Doubtful) {
		return opening{kind: threadOpening, thread: t}, !t.Doubtful
	}
	if dialect.IsStateLine(c.body) { // the paste may have lost the line above
		return opening{kind: threadOpening}, false
	}
	if named {
		return opening{kind: throwableOpening, header: h}, h.Leads || h.Thread != nil
	}
	if h, found := dialect.ParseName(c.body); found {
		return opening{kind: throwableOpening, header: h}, h.Thread != nil
	}
	return opening{}, false
}
