package parse_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/whyloop/whyloop/parse"
)

func benchmark(b *testing.B, input string) {
	data := []byte(input)
	b.SetBytes(int64(len(data)))
	b.ReportAllocs()
	for b.Loop() {
		// As a detector does, look at the frames of deep stacks only.
		p := parse.NewParser(func(trace *parse.Trace) {
			for _, s := range trace.Stacks() {
				for i := 0; s.Type() == "java.lang.StackOverflowError" && i < s.Len(); i++ {
					s.ID(i)
				}
			}
		})
		if _, err := p.ReadFrom(bytes.NewReader(data)); err != nil {
			b.Fatal(err)
		}
		p.Close()
	}
}

func framesOf(count, distinct int) string {
	return rows(count, func(i int) string {
		return fmt.Sprintf("\tat com.shop.orders.OrderService%d.recalculate(OrderService%[1]d.java:120)\n", i%distinct)
	})(0)
}

func BenchmarkLog(b *testing.B) {
	ordinary, deep := "java.io.IOException: late\n"+framesOf(60, 60), "java.lang.StackOverflowError\n"+framesOf(1024, 7)
	service := strings.Repeat(chatter(400)+ordinary, 20) + deep
	for _, c := range []struct{ name, log string }{
		{"no traces", chatter(10_000)},
		{"plain", service},
		{"storm", chatter(60) + deep},
		{"json", strings.Repeat(strings.Repeat(`{"@timestamp":"2025-03-01T10:00:00Z","message":"order 7 accepted (attempt 1)"}`+"\n", 400)+inRecord(nil, ordinary), 20)},
		{"docker", inDocker(nil, service)},
		{"pods", interleaved(prefixed("[pod/a/app] ", service), prefixed("[pod/b/app] ", chatter(150)+service))},
	} {
		b.Run(c.name, func(b *testing.B) { benchmark(b, strings.Repeat(c.log, 32<<20/len(c.log))) })
	}
}

// BenchmarkHostile reads each shape at two sizes. The speeds should be alike.
func BenchmarkHostile(b *testing.B) {
	repeat := func(head, piece string) func(int) string {
		return func(n int) string { return head + strings.Repeat(piece, n) }
	}
	for _, c := range []struct {
		name  string
		shape func(n int) string
	}{
		{"deep stack", func(n int) string { return "java.lang.StackOverflowError\n" + framesOf(n, 7) }},
		{"distinct frames", func(n int) string { return "java.lang.StackOverflowError\n" + framesOf(n, n) }},
		{"causes", repeat("x.AError\n", "Caused by: x.BError\n\tat x.B.b(B.java:2)\n\t... 1 more\n")},
		{"captions alone", repeat("", "Caused by: x.BError\n")},
		{"captions on one line", repeat("at x.A.a(A.java:1) ", "Caused by: x.BError ... 1 more ")},
		{"frames on one line", repeat("x.AError", " at x.B.b(B.java:2)")},
		{"doubtful frames on one line", repeat("", "see x.B.b(B.java:2) now, ")},
		{"vectors on one line", repeat("", `[x.A a "A.java" 1] `)},
		{"parentheses", repeat("", "a.b(")},
		{"names", repeat("", "x.AError x.BException ")},
		{"objects", repeat("", `{"a":{"b":"x.A.a(A.java:1)"}`)},
		{"tags", repeat("", `<a b="`)},
		{"escapes", repeat("(", `\nCaused by `)},
		{"sources", func(n int) string {
			return rows(n, func(i int) string { return fmt.Sprintf("web-%d | tick\nweb-%[1]d | \tat x.A.a(A.java:1)\n", i) })(0)
		}},
	} {
		for _, n := range []int{20_000, 200_000} {
			b.Run(fmt.Sprint(c.name, "/", n), func(b *testing.B) { benchmark(b, c.shape(n)) })
		}
	}
}
