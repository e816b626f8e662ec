package main

import (
	"math"
	"math/rand/v2"

	"github.com/whyloop/whyloop/detect/internal/rules"
	"github.com/whyloop/whyloop/detect/internal/vocabulary"
)

// These did best on examples from projects that the fit had not seen.
const (
	fewestExamples = 5    // that must have a term for it to get weights
	penalty        = 0.18 // on the square of each weight
	rate           = 0.5
	passes         = 12
)

// usage counts the examples of each term that is common enough.
func usage(examples []example) map[string]int {
	counts := make(map[string]int)
	for _, e := range examples {
		for _, term := range e.terms {
			counts[term.Name]++
		}
	}
	for name, count := range counts {
		if count < fewestExamples {
			delete(counts, name)
		}
	}
	return counts
}

// fit returns each term's weight for each cause, by stochastic gradient descent with AdaGrad's steps.
func fit(examples []example) map[string][]float64 {
	counts := usage(examples)
	weights, squares := make(map[string][]float64), make(map[string][]float64)
	for name := range counts {
		weights[name], squares[name] = make([]float64, len(rules.Causes)), make([]float64, len(rules.Causes))
	}
	random := rand.New(rand.NewPCG(1, 2))
	for pass := range passes {
		// The steps shrink, or the last few examples would leave their mark on every common term.
		step := rate * float64(passes-pass) / passes
		for _, i := range random.Perm(len(examples)) {
			errors := errorsOf(examples[i], weights)
			for _, term := range examples[i].terms {
				weight, square, decay := weights[term.Name], squares[term.Name], penalty/float64(counts[term.Name])
				for cause := range weight {
					gradient := term.Value*errors[cause] + decay*weight[cause]
					square[cause] += gradient * gradient
					weight[cause] -= step * gradient / math.Sqrt(square[cause]+0.01)
				}
			}
		}
	}
	return weights
}

// errorsOf returns each cause's expected share less its labelled one, in which the best cause counts twice.
func errorsOf(e example, weights map[string][]float64) []float64 {
	shares := make([]float64, len(rules.Causes))
	for _, term := range e.terms {
		for cause, weight := range weights[term.Name] {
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
