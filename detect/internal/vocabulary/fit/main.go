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

// format leaves out the weights that are too small to matter, which are most.
func format(weights map[string][]float64) string {
	const fewestTenths = 2
	var text strings.Builder
	text.WriteString(strings.Join(rules.Causes, " ") + "\n")
	for _, term := range slices.Sorted(maps.Keys(weights)) {
		text.WriteString(term)
		for cause, weight := range weights[term] {
			if tenths := math.Round(10 * weight); math.Abs(tenths) >= fewestTenths {
				fmt.Fprintf(&text, " %d %.0f", cause, tenths)
			}
		}
		text.WriteString("\n")
	}
	return text.String()
}
