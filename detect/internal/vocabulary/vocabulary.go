// Package vocabulary says how often each cause is behind a loop that has certain words in its names, and gives certain kinds of fact.
// It is a logistic regression, whose weights are fitted to the labelled loops in examples.
package vocabulary

import (
	_ "embed" // for the weights
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"
)

//go:generate go run ./fit examples weights.txt

// weights has a line for each term, sorted: its name, and then pairs of a cause's index and a weight in tenths.
// Its first line lists the causes. It is searched where it lies, which costs nothing at start-up.
//
//go:embed weights.txt
var weights string

// Shares returns, for each cause, the share of loops with these terms that it is expected to be behind.
func Shares(terms []Term) map[string]float64 {
	header, table, _ := strings.Cut(weights, "\n")
	causes := strings.Fields(header)
	scores := make([]float64, len(causes))
	for _, term := range terms {
		fields := strings.Fields(lookUp(table, term.Name))
		for i := 0; i+1 < len(fields); i += 2 {
			// The tests read every line of the file.
			cause, _ := strconv.Atoi(fields[i])
			tenths, _ := strconv.Atoi(fields[i+1])
			scores[cause] += term.Value * float64(tenths) / 10
		}
	}
	Softmax(scores)
	shares := make(map[string]float64, len(causes))
	for i, cause := range causes {
		shares[cause] = scores[i]
	}
	return shares
}

// lookUp returns what follows name on its line of a sorted table, or "".
func lookUp(table, name string) string {
	start := name + " "
	lineAt := func(at int) string { return table[strings.LastIndexByte(table[:at], '\n')+1:] }
	line, _, _ := strings.Cut(table[sort.Search(len(table), func(at int) bool { return lineAt(at) >= start }):], "\n")
	if rest, found := strings.CutPrefix(line, start); found {
		return rest
	}
	return ""
}

// Softmax turns scores into shares that add up to one.
func Softmax(scores []float64) {
	highest, total := slices.Max(scores), 0.0
	for i, score := range scores {
		scores[i] = math.Exp(score - highest)
		total += scores[i]
	}
	for i := range scores {
		scores[i] /= total
	}
}
