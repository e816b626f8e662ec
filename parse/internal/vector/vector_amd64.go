//go:build !purego

package vector

import "golang.org/x/sys/cpu"

var available = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasPOPCNT

// wide has lines indexed with AVX-512. The processors that slow down for it are too old to have VBMI.
var wide = cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VBMI

// classesIn needs at least 32 bytes.
//
//go:noescape
func classesIn(b []byte, c *Classes) byte

// indexLines stops once it has filled lines, or less than a group is left, and returns their count.
// It may write a group and two lines more than were asked for.
//
//go:noescape
func indexLines(b []byte, start int, p *Pairs, lines []Line) (count int, paired bool)

// findCalls is Form.Calls.
//
//go:noescape
func findCalls(f *Form, b []byte, calls []Call) int

// equalChunks is EqualChunks.
//
//go:noescape
func equalChunks(a, b []byte) int

// sortLines is Template.Sort. From the start of each line it may read as many bytes as the template has.
//
//go:noescape
func sortLines(t *Template, data []byte, index []Line) (maybe, own uint64)
