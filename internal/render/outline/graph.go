package outline

import (
	"cmp"
	"slices"

	"github.com/whyloop/whyloop/detect"
)

// graph gives the members of an irregular loop a row each, callers after their callees where
// the calls allow. Members that do not fit share the first row.
func graph(members []Entry, calls []detect.Call) ([]Row, []detect.Call) {
	// A report that was read from a file may point anywhere.
	calls = slices.DeleteFunc(slices.Clone(calls), func(c detect.Call) bool {
		return min(c.Caller, c.Callee) < 0 || max(c.Caller, c.Callee) >= len(members)
	})
	slices.SortStableFunc(calls, func(a, b detect.Call) int { return cmp.Compare(b.Count, a.Count) })

	shown := byImportance(members, calls)
	var rows []Row
	if len(shown) > loopRows {
		var others Row
		for _, member := range shown[loopRows-1:] {
			others = append(others, members[member])
		}
		rows, shown = []Row{others}, shown[:loopRows-1]
	}
	rowOf := make([]int, len(members))
	for _, member := range slices.Backward(inCallOrder(shown, calls)) {
		rowOf[member] = len(rows)
		rows = append(rows, Row{members[member]})
	}
	return rows, between(rowOf, calls)
}

func byImportance(members []Entry, calls []detect.Call) []int {
	traffic := make([]int, len(members))
	for _, c := range calls {
		traffic[c.Callee] += c.Count
	}
	order := make([]int, len(members))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(members[b].weight(), members[a].weight()), cmp.Compare(traffic[b], traffic[a]))
	})
	return order
}

// inCallOrder walks the busiest calls first, so that they join neighbours in the picture.
func inCallOrder(members []int, busiestFirst []detect.Call) []int {
	var order []int
	var visit func(member int)
	visit = func(member int) {
		if !slices.Contains(members, member) || slices.Contains(order, member) {
			return
		}
		order = append(order, member)
		for _, c := range busiestFirst {
			if c.Caller == member {
				visit(c.Callee)
			}
		}
	}
	for _, member := range members {
		visit(member)
	}
	return order
}

// between adds up the calls between members into calls between their rows. The result is never nil.
func between(rowOf []int, calls []detect.Call) []detect.Call {
	sums := []detect.Call{}
	for _, c := range calls {
		c.Caller, c.Callee = rowOf[c.Caller], rowOf[c.Callee]
		same := func(sum detect.Call) bool { return sum.Caller == c.Caller && sum.Callee == c.Callee }
		if i := slices.IndexFunc(sums, same); i >= 0 {
			sums[i].Count += c.Count
		} else {
			sums = append(sums, c)
		}
	}
	return sums
}
