package prefix

import (
	"slices"

	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/vector"
)

// chattyEnds end logcat's line for copies of the latest frame, which has a prefix of its own.
var chattyEnds = [4][4]byte{{'l', 'i', 'n', 'e'}, {'i', 'n', 'e', 's'}, {'i', 'n', 'e', '\r'}, {'n', 'e', 's', '\r'}}

// templateOf returns a template for the lines that differ from a prefix in their times alone, and so have its key.
// Comparing with it takes a twentieth of the time that working out a key does. Nothing agrees with a prefix that is too long.
func templateOf(b []byte) vector.Template {
	const opener = 2 // a line that differs earlier may be a poster's remark
	t := vector.Template{Classes: &classes, Length: len(b), Ends: chattyEnds}
	if len(b) >= len(t.Value) {
		b = nil
	}
	for at := 0; at < len(b); {
		start, end := nextWord(b, at)
		for ; at < end; at++ {
			t.Mask[at] = 0xff
			switch isDigit := text.IsDigit(b[at]); {
			case at < start && isDigit:
				t.Mask[at] = 0xf0
			case at > start || at == start && isDigit:
				t.Others[at] = letter | digit
			case at == start && b[at] != 'F': // a container runtime puts a P in its place on the pieces of a line
				t.Others[at] = letter // a digit may start a time
			}
			t.Value[at] = b[at] & t.Mask[at]
		}
		if start < end {
			t.Others[end] = letter | digit
		}
	}
	t.Value[len(b)] = 1 // under no mask
	clear(t.Others[:opener])
	return t
}

// Known remembers the latest prefixes, since a log takes turns among a few.
type Known struct {
	all     []*Prefix
	latest  *Prefix
	learned int
}

// Of returns the prefix that the text before a frame is, until the next call.
func (k *Known) Of(before []byte) *Prefix {
	const most = 32
	if k.latest != nil && k.latest.Is(before) {
		return k.latest
	}
	at := slices.IndexFunc(k.all, func(p *Prefix) bool { return p.Is(before) })
	if at < 0 {
		if len(k.all) < most {
			k.all = append(k.all, new(Prefix))
		}
		at, k.learned = k.learned%most, k.learned+1
		k.all[at].Learn(before)
	}
	k.latest = k.all[at]
	return k.latest
}
