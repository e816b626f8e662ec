package trace

import "time"

// Clues are the raw text from which a trace's origin is worked out.
type Clues struct {
	Line   int
	Dump   int
	Thread string // named by the trace itself
	Prefix string // of its frames
	Before string // what stands before the header in its line
	Above  string // the log line above the header
	Record Record

	AboveTime Stamp // of the record that held the line above

	Unwinding *Unwinding // set for an overflow from the JVM's exception log
}

// FailedTest starts the line that stands for a failed <testcase> of a JUnit report. The test's name and "failed" follow.
const FailedTest = "The testcase "

// An Unwinding is what the JVM's exception log says of an overflow, besides its frames.
type Unwinding struct{ Caught, Compiled bool }

// A Stamp is the time of a record: as it was written, or else as the caller gave it.
type Stamp struct {
	Text  string
	At    time.Time
	Zoned bool
}

// A Record is what the carriers around a line say about it. It never changes.
type Record struct {
	Prefix, Thread, Source, Service, Message string
	Type                                     string // of the throwable, for a trace that comes without its header
	Time                                     Stamp
	Received                                 time.Time
}

// Clip copies as much of a text as an origin can use.
func Clip(b []byte) string {
	const longest = 64 << 10
	return string(b[:min(len(b), longest)])
}

// Value returns the record, or an empty one for nil.
func (r *Record) Value() Record {
	if r == nil {
		return Record{}
	}
	return *r
}
