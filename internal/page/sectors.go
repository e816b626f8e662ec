package page

import (
	"math"
	"slices"
)

// rowsPerSide is how many labels fit on one side of the ring.
const rowsPerSide = 5

// A sector is a row's share of the ring, in degrees.
type sector struct{ middle, width float64 }

// spread shares the ring out among the rows of a loop. Calls run up the left side and down the
// right, which leaves the top and the bottom free for the stems. A long run gets more of the ring.
func spread(loop []row) []sector {
	var sizes []float64
	for _, r := range slices.Backward(loop) {
		sizes = append(sizes, 1+math.Log2(float64(len(r.Row)))/2)
	}
	left := balance(sizes)
	sectors := slices.Concat(side(sizes[:left], 0), side(sizes[left:], 180))
	slices.Reverse(sectors)
	return sectors
}

// balance returns the number of rows on the left that makes the sides most alike.
func balance(sizes []float64) int {
	tilt := func(left int) float64 { return math.Abs(sum(sizes[:left]) - sum(sizes[left:])) }
	best := (len(sizes) + 1) / 2
	for left := max(1, len(sizes)-rowsPerSide); left <= min(rowsPerSide, len(sizes)); left++ {
		if tilt(left) < tilt(best) {
			best = left
		}
	}
	return best
}

// side gives each row room for its label, and shares the rest of half the ring by size.
func side(sizes []float64, start float64) []sector {
	const least = 180 / rowsPerSide
	spare := float64(180 - least*len(sizes))
	var sectors []sector
	for _, size := range sizes {
		width := least + spare*size/sum(sizes)
		sectors, start = append(sectors, sector{start + width/2, width}), start+width
	}
	return sectors
}

func sum(values []float64) float64 {
	total := 0.0
	for _, v := range values {
		total += v
	}
	return total
}
