package outline

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/render/rendertest"
)

func names(rows []Row) []string {
	var list []string
	for _, row := range rows {
		list = append(list, strings.TrimSpace(row.Name()+" "+row.Mark()))
	}
	return list
}

func TestWhatATurnFolds(t *testing.T) {
	for name, c := range map[string]struct {
		turn []detect.Frame
		want []string
	}{
		"nothing of a short turn": {
			rendertest.Frames("app.A.toString", "lib.S.valueOf", "lib.B.append"),
			[]string{"A.toString", "S.valueOf", "B.append"},
		},
		"the library between application frames": {
			slices.Concat(rendertest.Frames("app.A.a"), rendertest.Numbered("lib.L%d.m", 7), rendertest.Frames("app.B.b", "lib.X.x")),
			[]string{"A.a", "L0.m", "5 library frames", "L6.m", "B.b", "X.x"},
		},
		"the inside of each package, where all is library": {
			slices.Concat(rendertest.Numbered("one.A%d.m", 5), rendertest.Numbered("two.B%d.m", 4)),
			[]string{"A0.m", "3 library frames", "A4.m", "B0.m", "2 library frames", "B3.m"},
		},
		"super constructors, where there are no packages": {
			slices.Concat(rendertest.Numbered("E%d.<init>", 4), rendertest.Numbered("R%d.m", 10)),
			[]string{"E0.<init>", "2 library frames", "E3.<init>", "R0.m", "8 library frames", "R9.m"},
		},
	} {
		assert.Equal(t, c.want, names(New(rendertest.Ring(c.turn)).Loop), name)
	}
}

func TestFoldingKeepsEveryFrameAndShowsTheBlamedOne(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		turn := rendertest.Numbered("lib.C%d.m", 1+random.IntN(1<<random.IntN(11)))
		for i := range turn {
			turn[i].App = random.IntN(3) == 0
		}
		f := rendertest.Ring(turn)
		f.Blame = []detect.Blame{{Frame: turn[random.IntN(len(turn))]}}

		rows := New(f).Loop
		var unfolded []detect.Frame
		for _, entry := range slices.Concat(rows...) {
			unfolded = append(unfolded, *entry.Frame)
		}
		require.Equal(t, turn, unfolded)
		require.LessOrEqual(t, len(rows), loopRows)
		require.Contains(t, names(rows), strings.TrimPrefix(f.Blame[0].Class, "lib.")+".m fix here")
	}
}

func TestBlameMarksItsLineOnce(t *testing.T) {
	turn := rendertest.Frames("app.A.a", "app.A.a", "app.A.a")
	turn[0].Line, turn[1].Line, turn[2].Line = new(5), new(9), new(9)
	f := rendertest.Ring(turn)
	f.Stack.LeadIn = []detect.Step{{Frame: &turn[1]}, {Skipped: 12}}
	f.Blame = []detect.Blame{{Frame: turn[1]}}

	o := New(f)
	assert.Equal(t, []string{"A.a", "A.a fix here", "A.a"}, names(o.Loop))
	assert.Equal(t, []string{"A.a", "12 frames left out"}, names(o.LeadIn))
}

func TestACallGraphKeepsItsCallsWhenItsMembersMove(t *testing.T) {
	o := New(rendertest.Graph(rendertest.Frames("lib.A.a", "app.B.b", "lib.C.c"),
		detect.Call{Caller: 1, Callee: 0, Count: 7},
		detect.Call{Caller: 0, Callee: 2, Count: 5},
		detect.Call{Caller: 2, Callee: 2, Count: 3},
		detect.Call{Caller: 2, Callee: 99, Count: 1}))

	var calls []string
	for _, c := range o.Calls {
		calls = append(calls, fmt.Sprint(o.Loop[c.Caller].Name(), ">", o.Loop[c.Callee].Name(), " ", c.Count))
	}
	assert.Equal(t, []string{"B.b>A.a 7", "A.a>C.c 5", "C.c>C.c 3"}, calls)
	assert.Equal(t, []string{"C.c", "A.a", "B.b"}, names(o.Loop))
}

func TestALargeCallGraphMergesItsQuietMembers(t *testing.T) {
	var calls []detect.Call
	for i := range 30 {
		calls = append(calls, detect.Call{Caller: i, Callee: (i + 1) % 30, Count: i + 1})
	}
	o := New(rendertest.Graph(rendertest.Numbered("lib.C%d.m", 30), calls...))

	require.Len(t, o.Loop, loopRows)
	assert.Equal(t, "21 library frames", o.Loop[0].Name())
	assert.Contains(t, names(o.Loop), "C0.m", "the callee of the busiest call")
	total := 0
	for _, c := range o.Calls {
		total += c.Count
	}
	assert.Equal(t, 30*31/2, total)
}
