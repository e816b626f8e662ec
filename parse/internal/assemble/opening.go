package assemble

import (
	"slices"

	"github.com/whyloop/whyloop/parse/internal/row"
)

type openingKind uint8

const (
	noOpening openingKind = iota
	throwableOpening
	threadOpening
)

// An opening is the row that a stack starts with.
type opening struct {
	kind     openingKind
	at       int // among the candidates, or -1
	sequence int
	header   row.Header
	thread   row.Thread
}

// findOpening finds the nearest header. A doubtful one counts only if no logger's line and no sure header
// comes first, since messages go on for many rows and name other throwables. inMessage says that the rows follow a header already.
func findOpening(rows []candidate, inMessage bool) opening {
	doubtful := opening{at: -1}
	near := true // no text lies between this row and the frames
	for i, c := range slices.Backward(rows) {
		if isAside(c.body) {
			continue
		}
		o, sure := c.opening(near)
		if o.at, o.sequence = i, c.sequence; sure && (o.kind == throwableOpening || doubtful.kind != throwableOpening) {
			return o
		}
		logged := row.IsLogged(c.body)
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
	var found bool
	if o.thread, found = row.ParseThread(c.body); found && (near || !o.thread.Weak) {
		o.kind = threadOpening
		return o, !o.thread.Weak
	}
	if _, found = row.ParseState(c.body); found { // the paste may have lost the row above
		o.kind = threadOpening
		return o, false
	}
	o.kind = throwableOpening
	if o.header, found = row.ParseCaption(c.body); found {
		return o, true
	}
	if c.header {
		if o.header, found = row.FindHeader(c.body); found {
			return o, o.header.Leads || o.header.Thread != nil
		}
	}
	if o.header, found = row.ParseName(c.body); found {
		return o, o.header.Thread != nil
	}
	return opening{}, false
}
