//go:build !purego

package vector

import "testing"

func TestLinesAreIndexedAlikeWithoutAVX512(t *testing.T) {
	defer func(was bool) { wide = was }(wide)
	wide = false
	TestLinesAreIndexedWithWhatTheyHold(t)
	TestEveryPairOfBytesIsJudgedAsByTheTables(t)
}
