//go:build !purego

package vector

import "golang.org/x/sys/cpu"

var available = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasPOPCNT

// classesIn needs at least 32 bytes.
//
//go:noescape
func classesIn(b []byte, c *Classes) byte

// skipLines needs more than 64 bytes. It stops at the first pair, or where 64 or fewer are left,
// and returns the last line feed up to there with the count of them.
//
//go:noescape
func skipLines(b []byte, first, second *Classes) (lastFeed, feeds int, found bool)

// indexEither searches the first 128 bytes, with no branch to mispredict. It returns 128 where they hold neither.
//
//go:noescape
func indexEither(b []byte, x, y byte) int
