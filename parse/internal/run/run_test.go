package run

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/parse/internal/vector"
)

func TestEveryUsualLineIsPlain(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for breaks, sides := range map[Breaks][2]string{LineFeeds: {"\tat ", "\n"}, Escapes: {`\tat `, `\n`}} {
		for range 50_000 {
			var data []byte
			for range 4 {
				name := strings.Repeat("a", r.IntN(1<<r.IntN(10)))
				data = append(data, sides[0]+name+".b(A.java:"[r.IntN(12)/3*3:]+"12345678"[:r.IntN(9)]+")"+sides[1]...)
			}
			data[r.IntN(len(data))] = "a1:/)(\n\\ \x00\xb0"[r.IntN(11)]
			data = append(data, make([]byte, r.IntN(400))...)
			calls := make([]vector.Call, r.IntN(5))
			for _, call := range calls[:usual[breaks].Calls(data, calls)] {
				_, length := breaks.Next(data)
				require.Equal(t, length, int(call.Length), "%q", data)
				require.NotZero(t, call.Hash)
				data = data[length:]
			}
		}
	}
}
