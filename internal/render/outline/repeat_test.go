package outline

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/whyloop/whyloop/detect"
)

func rowOfMethods(letters string) (row Row) {
	for _, letter := range letters {
		row = append(row, Entry{Step: detect.Step{Frame: &detect.Frame{Class: "C", Method: string(letter)}}})
	}
	return row
}

func TestAnInnerRepeatIsToldOnceWithItsCount(t *testing.T) {
	for letters, want := range map[string]string{
		"x" + strings.Repeat("ab", 300) + "ay": "x1 ab300 ay1 ",
		"abab":                                 "abab1 ",
		"aaaaabcdebcde":                        "a5 bcde2 ",
	} {
		got := ""
		for _, s := range rowOfMethods(letters).Stretches() {
			for _, e := range s.Entries {
				got += e.Frame.Method
			}
			got += fmt.Sprint(s.Times, " ")
		}
		assert.Equal(t, want, got)
	}
}

func TestStretchesLoseNoFrame(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		letters := ""
		for range 6 {
			letters += strings.Repeat("abcab"[random.IntN(3):3+random.IntN(3)], random.IntN(6)+1)
		}
		var unfolded Row
		for _, s := range rowOfMethods(letters).Stretches() {
			unfolded = append(unfolded, slices.Repeat(s.Entries, s.Times)...)
		}
		assert.Equal(t, rowOfMethods(letters), unfolded)
	}
}
