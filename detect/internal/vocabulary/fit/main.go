// Command fit writes the vocabulary's weights: fit EXAMPLES-DIRECTORY WEIGHTS-FILE.
package main

import (
	"fmt"
	"log"
	"maps"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect/internal/rules"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: fit EXAMPLES-DIRECTORY WEIGHTS-FILE")
	}
	examples, err := readExamples(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(os.Args[2], []byte(format(fit(examples))), 0o644); err != nil {
		log.Fatal(err)
	}
}

// Most weights are too small to matter, and would only fill the binary.
const (
	smallestWeight = 0.15
	smallestTerm   = 0.4 // its largest weight
)

func largest(weights []float64) float64 { return max(slices.Max(weights), -slices.Min(weights)) }

func format(weights map[string][]float64) string {
	var text strings.Builder
	text.WriteString(strings.Join(rules.Causes, " ") + "\n")
	for _, term := range slices.Sorted(maps.Keys(weights)) {
		if largest(weights[term]) < smallestTerm {
			continue
		}
		text.WriteString(term)
		for cause, weight := range weights[term] {
			if math.Abs(weight) >= smallestWeight {
				fmt.Fprintf(&text, " %d %.0f", cause, 10*weight)
			}
		}
		text.WriteString("\n")
	}
	return text.String()
}
