package paste

import (
	"bytes"
	"fmt"
	"time"
)

const (
	ctrlC = 0x03
	ctrlD = 0x04
	ctrlZ = 0x1a // ends the input on Windows

	openBracket  = "\x1b[200~"
	closeBracket = "\x1b[201~"

	maxPaste = 64 << 20

	// afterBracket lets a terminal send one paste as several bracketed pieces.
	afterBracket = 100 * time.Millisecond
	// afterBurst is the silence that ends a paste without brackets. It is generous, because
	// whatever arrives later goes to the shell.
	afterBurst = time.Second
	// burst is more than anyone types on one line at this prompt.
	burst = 40
)

// A decoder turns what a raw terminal sends into the pasted text, however it is cut into reads.
type decoder struct {
	text        []byte
	marker      []byte // the start of what may become a bracket
	bracketed   bool   // the terminal has shown that it brackets pastes
	inside      bool   // between the brackets
	afterReturn bool
	tooLong     bool
	interrupted bool
	finished    bool
}

func (d *decoder) feed(chunk []byte) {
	for _, b := range chunk {
		// Between the brackets a control character is text, unless it comes alone, as a key does.
		isKey := !d.inside || len(chunk) == 1
		if isKey && (b == ctrlC || b == ctrlD || b == ctrlZ) {
			d.finished, d.interrupted = true, b == ctrlC
			return
		}
		d.watchForBracket(b)
	}
}

func (d *decoder) watchForBracket(b byte) {
	if b == openBracket[0] {
		d.releaseMarker()
	}
	d.marker = append(d.marker, b)
	switch {
	case string(d.marker) == openBracket:
		if !d.bracketed {
			d.text = d.text[:0] // keys pressed before the paste
		}
		d.bracketed, d.inside, d.marker = true, true, d.marker[:0]
	case string(d.marker) == closeBracket:
		d.inside, d.marker = false, d.marker[:0]
	case !bytes.HasPrefix([]byte(openBracket), d.marker) && !bytes.HasPrefix([]byte(closeBracket), d.marker):
		d.releaseMarker()
	}
}

func (d *decoder) releaseMarker() {
	for _, b := range d.marker {
		d.keep(b)
	}
	d.marker = d.marker[:0]
}

// keep stores one byte of text. Terminals send line breaks as CR, LF or both.
func (d *decoder) keep(b byte) {
	endsPair := d.afterReturn && b == '\n'
	if d.afterReturn = b == '\r'; d.afterReturn {
		b = '\n'
	}
	switch {
	case endsPair:
	case len(d.text) == maxPaste:
		d.tooLong = true // but read on, or the shell gets the rest
	default:
		d.text = append(d.text, b)
	}
}

// patience returns the silence after which the paste counts as over, if any does.
func (d *decoder) patience() (time.Duration, bool) {
	text := bytes.TrimLeft(d.text, " \t\n")
	switch {
	case d.inside || len(text) == 0:
		return 0, false
	case d.bracketed:
		return afterBracket, true
	}
	return afterBurst, len(text) >= burst || bytes.IndexByte(text, '\n') >= 0
}

func (d *decoder) result() ([]byte, error) {
	d.releaseMarker()
	switch {
	case d.interrupted:
		return nil, ErrInterrupted
	case d.tooLong:
		return nil, fmt.Errorf("the paste is longer than %d MiB: save it to a file, and name the file", maxPaste>>20)
	}
	return d.text, nil
}
