package main

import (
	"math"
	"math/rand/v2"

	"github.com/whyloop/whyloop/detect/internal/rules"
	"github.com/whyloop/whyloop/detect/internal/vocabulary"
)

// These did best on loops that the fit had not seen.
const (
	penalty = 0.12 // on the square of each weight
	rate    = 0.7
	passes  = 30
)

// A row is what the fit keeps of one term: by cause, its weight and the sum of its squared gradients.
type row struct {
	weights, squares []float64
	examples         int // that have the term
}

// fit returns each term's weight for each cause, by stochastic gradient descent with AdaGrad's steps.
func fit(examples []example) map[string][]float64 {
	weights, rows := rowsOf(examples)
	random := rand.New(rand.NewPCG(1, 2))
	for pass := range passes {
		// The steps shrink, or the last few examples would leave their mark on every common term.
		left := float64(passes-pass) / passes
		step := rate * left * left
		for _, i := range random.Perm(len(examples)) {
			errors := errorsOf(examples[i], rows[i])
			for j, r := range rows[i] {
				value, decay := examples[i].terms[j].Value, penalty/float64(r.examples)
				for cause, weight := range r.weights {
					gradient := value*errors[cause] + decay*weight
					r.squares[cause] += gradient * gradient
					r.weights[cause] -= step * gradient / math.Sqrt(r.squares[cause]+0.01)
				}
			}
		}
	}
	return weights
}

// rowsOf returns weights of zero for each term, and for each example the rows of its terms, which hold those weights.
func rowsOf(examples []example) (weights map[string][]float64, rows [][]*row) {
	weights, rows = make(map[string][]float64), make([][]*row, len(examples))
	byName := make(map[string]*row)
	for i, e := range examples {
		for _, term := range e.terms {
			r := byName[term.Name]
			if r == nil {
				r = &row{weights: make([]float64, len(rules.Causes)), squares: make([]float64, len(rules.Causes))}
				byName[term.Name], weights[term.Name] = r, r.weights
			}
			r.examples++
			rows[i] = append(rows[i], r)
		}
	}
	return weights, rows
}

// errorsOf returns each cause's expected share less its labelled one, in which the best cause counts twice.
func errorsOf(e example, rows []*row) []float64 {
	shares := make([]float64, len(rules.Causes))
	for i, term := range e.terms {
		for cause, weight := range rows[i].weights {
			shares[cause] += term.Value * weight
		}
	}
	vocabulary.Softmax(shares)
	part := 1 / float64(len(e.causes)+1)
	shares[e.causes[0]] -= part
	for _, cause := range e.causes {
		shares[cause] -= part
	}
	return shares
}
