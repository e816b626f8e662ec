package vector

// A Form is lines that hold a letter after one fixed text, and something like `a:12)` before another.
// That parenthesis is their first. The assembly code knows the layout.
type Form struct {
	start, startMask, end, endMask uint64
	before, around                 int
	stop                           byte // the first of a line break
}

// NewForm takes up to seven bytes for each side.
func NewForm(start, lineBreak string) Form {
	padded := func(s string) uint64 { return word(append([]byte(s), make([]byte, 8)...), 0) }
	end := ")" + lineBreak
	return Form{padded(start), 1<<(8*len(start)) - 1, padded(end), 1<<(8*len(end)) - 1, len(start), len(start) + len(end), lineBreak[0]}
}

// A Call is a line of a Form.
type Call struct {
	Length int32  // with its line break
	Hash   uint32 // never 0
}

const longestCall = 256

// Calls fills calls with the lines that b starts with, and counts them. It may stop before any line, as it does
// at a very long one, near the end of b, and without AVX2.
func (f *Form) Calls(b []byte, calls []Call) int {
	if !available || len(b) < longestCall {
		return 0
	}
	return findCalls(f, b, calls)
}
