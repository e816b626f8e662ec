package dialect

import (
	"github.com/whyloop/whyloop/parse/internal/grammar"
	"github.com/whyloop/whyloop/parse/internal/text"
)

// An Incident is what hs_err files and javacores say, far above the frames, about why they were written.
type Incident struct {
	Throwable, Thread string
	Current           bool // a javacore's next thread is the one that it happened in
}

// incidentLine matches the lines that name the throwable or the thread.
type incidentLine struct {
	Saw    string `parser:"( (~'fatal error: Saw ')* 'fatal error: Saw ' @Text"`
	Detail string `parser:"| (~' Detail ')* ' Detail ' Quote @Text"`
	Thread string `parser:"| (~Quote)* Quote @(~Quote | Quote (?! ' '))* ) ','?"`
}

var incidentGrammar grammar.Grammar[incidentLine]

// Note reads any line, and reports whether it named the throwable. Such a line is no header.
func (c *Incident) Note(line []byte) bool {
	comment := text.HasPrefix(line, "#")
	switch {
	case comment && text.Contains(line, "A fatal error has been detected"):
		c.Thread = ""
	case comment && text.Contains(line, "fatal error: Saw "), IsJavacoreTitle(line):
		l, _ := incidentGrammar.Parse(line)
		c.Throwable = l.Saw + dotted(l.Detail)
		return true
	case comment && text.Contains(line, "EXCEPTION_STACK_OVERFLOW"), text.HasPrefix(line, "An irrecoverable stack overflow has occurred"):
		c.Throwable = "java.lang.StackOverflowError"
	case text.HasPrefix(line, "Current thread ("):
		l, _ := incidentGrammar.Parse(line)
		c.Thread = l.Thread
	case text.HasPrefix(line, "1XMCURTHDINFO"):
		c.Current = true
	case text.HasPrefix(line, "1XMTHDINFO"):
		c.Current = false
	}
	return false
}

// IsJavacoreTitle reports whether a line opens a javacore.
func IsJavacoreTitle(line []byte) bool { return text.HasPrefix(line, "1TISIGINFO") }
