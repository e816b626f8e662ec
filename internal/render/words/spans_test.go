package words

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSpansTakeCodeFromPairedBackticksAlone(t *testing.T) {
	assert.Equal(t, []Span{{"Use ", false}, {"(a|b)*", true}, {" or ", false}, {"new A(b, c)", true}}, Spans("Use `(a|b)*` or `new A(b, c)`"))
	for _, prose := range []string{"Raise -Xss for Order.items.", "thread it`s waits", "``a``", "`a` ` `"} {
		assert.Equal(t, []Span{{Text: prose}}, Spans(prose))
	}
}
