package parse_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/parse"
)

// The records of the exception log, as JDK 17 writes them. Each takes an exception, a thread and a method.
const (
	soe = "java/lang/StackOverflowError"

	jvmThrows = "[0.3s][info][exceptions] Exception <a '%[1]s'{0x0000069ec2%[2]d}> (0x0000069ec2%[2]d) \n" +
		"thrown [src/hotspot/share/runtime/%[3]s, line 631]\nfor thread 0x00007f0848017eb%[2]d\n"
	interpreted = "[0.3s][info][exceptions] Exception <a '%[1]s'{0x0000069ec2%[2]d}>\n" +
		" thrown in interpreter method <{method} {0x00007f07c74} '%[3]s' '(I)I' in 'shop/Cart'>\n" +
		" at bci 1 for thread 0x00007f0848017eb%[2]d (pool-%[2]d)\n"
	inC1 = "[0.3s][info][exceptions] Exception <a '%[1]s'{0x0000069ec2%[2]d}>\n" +
		" thrown in C1 compiled method <{method} {0x00007f07c74} '%[3]s' '(I)I' in 'shop/Cart'>\n" +
		" at PC0x00007f206d4036dc for thread 0x00007f0848017eb%[2]d\n"
	inC2 = "[0.3s][info][exceptions] 7 [Exception (): a '%[1]s'{0x0000069ec2%[2]d} " +
		"in {method} {0x00007f07c74} '%[3]s' '(I)I' in 'shop/Cart' at 0x00007f8c1d070db4]\n"
	handler = "[0.3s][info][exceptions] Found matching handler for exception of type \"x\" in method \"%s\" at BCI: 8\n"
)

func passes(record string, thread int, methods ...string) string {
	var log strings.Builder
	for _, method := range methods {
		fmt.Fprintf(&log, record, soe, thread, method)
	}
	return log.String()
}

func strikes(thread int) string { return passes(jvmThrows, thread, "sharedRuntime.cpp") }

// unwound sums a trace up: its first methods, its length, its last method, and what the log says of it.
func unwound(t *testing.T, trace *parse.Trace) string {
	unwinding, ok := trace.Unwinding()
	require.True(t, ok)
	s := trace.Stacks()[0]
	require.Equal(t, "java.lang.StackOverflowError", s.Type())
	return fmt.Sprintf("%s: %s.%s %s, %d to %s %+v", trace.Origin().Thread,
		s.Frame(0).Class, s.Frame(0).Method, s.Frame(1).Method, s.Len(), s.Frame(s.Len()-1).Method, unwinding)
}

func TestExceptionLog(t *testing.T) {
	turns := func(record string) string { return strings.Repeat(passes(record, 1, "price", "discount"), 300) }
	caught := passes(interpreted, 1, "guard") + fmt.Sprintf(handler, "guard")
	whole := strikes(1) + turns(interpreted) + caught
	const wholeRead = "pool-1: shop.Cart.price discount, 601 to guard {Caught:true Compiled:false}"
	rethrow := strings.Replace(passes(interpreted, 1, "price"), "bci 1", "bci 27", 1)
	wrapper := strings.NewReplacer(soe, "com/fasterxml/JsonMappingException")
	jdk8 := strings.NewReplacer("'{0x0000069ec21}>", "'> (0x0000069ec21)", " (pool-1)", "", "shop/Cart'>", "shop/Ca>")

	for name, c := range map[string]struct {
		log  string
		want []string
	}{
		"caught": {whole, []string{wholeRead}},
		"twice":  {whole + whole, []string{wholeRead, wholeRead}},
		"JDK 25": {strings.ReplaceAll(whole, "\n ", "\n[                        ]  "), []string{wholeRead}},
		"JDK 8": {
			jdk8.Replace(strikes(1) + turns(interpreted) + passes(interpreted, 1, "guard")),
			[]string{": shop.Ca….price discount, 601 to guard {Caught:true Compiled:true}"},
		},
		"behind a prefix, among other output": {
			strings.ReplaceAll("started\n"+whole, "\n", "\napp-1  | 2026-01-01 10:00:00 INFO a line of the program's own\napp-1  | "),
			[]string{wholeRead},
		},
		"compiled on the way": {
			strikes(1) + strings.Repeat(passes(inC2, 1, "price"), 900) + strings.Repeat(passes(inC1, 1, "price"), 900) + turns(interpreted) + caught,
			[]string{wholeRead},
		},
		"compiled throughout": {
			strikes(1) + turns(inC2) + caught,
			[]string{"pool-1: shop.Cart.price discount, 601 to guard {Caught:true Compiled:true}"},
		},
		"with finally blocks": {
			strikes(1) + strings.Repeat(passes(interpreted, 1, "price")+rethrow+passes(interpreted, 1, "discount"), 300) + caught,
			[]string{wholeRead},
		},
		"wrapped inside its loop": {
			strikes(1) + passes(interpreted, 1, "price") + fmt.Sprintf(handler, "price") +
				wrapper.Replace(passes(interpreted, 1, "wrapAndThrow", "price", "discount")+turns(interpreted)+caught),
			[]string{"pool-1: shop.Cart.price discount, 603 to guard {Caught:true Compiled:false}"},
		},
		"thrown again by helpers": {
			strikes(1) + strings.Repeat(passes(interpreted, 1, "price")+fmt.Sprintf(handler, "price")+passes(interpreted, 1, "rethrow", "price", "discount"), 300) +
				passes(interpreted, 1, "write") + fmt.Sprintf(handler, "write") + passes(interpreted, 1, "closeAndThrow", "write") + caught,
			[]string{"pool-1: shop.Cart.price discount, 602 to guard {Caught:true Compiled:false}"},
		},
		"struck again near the top": {strikes(1) + passes(interpreted, 1, "log") + whole, []string{wholeRead}},
		"thrown again elsewhere":    {whole + passes(interpreted, 2, "get", "main"), []string{wholeRead}},
		"uncaught": {
			strikes(1) + turns(interpreted) + passes(interpreted, 1, "main"),
			[]string{"pool-1: shop.Cart.price discount, 601 to main {Caught:false Compiled:false}"},
		},
		"cut at both ends": {turns(interpreted), []string{"pool-1: shop.Cart.price discount, 600 to discount {Caught:false Compiled:false}"}},
		"two threads at once": {
			strikes(1) + strikes(2) + strings.Repeat(passes(interpreted, 1, "price")+passes(inC2, 2, "tax", "tax")+passes(interpreted, 1, "discount"), 300) +
				caught + passes(interpreted, 2, "work"),
			[]string{wholeRead, "pool-2: shop.Cart.tax tax, 601 to work {Caught:true Compiled:true}"},
		},
		"of other exceptions": {wrapper.Replace(whole), nil},
	} {
		t.Run(name, func(t *testing.T) {
			var got []string
			for _, trace := range read(t, c.log).traces {
				got = append(got, unwound(t, trace))
			}
			assert.Equal(t, c.want, got)
		})
	}
}

func TestAnOpenExceptionLogIsPending(t *testing.T) {
	var r result
	p := r.parser()
	_, err := p.Write([]byte(strikes(1) + strings.Repeat(passes(inC1, 1, "price"), 200) + passes(inC1, 1, "guard")))
	require.NoError(t, err)
	require.Len(t, p.Pending(), 1)
	assert.Equal(t, ": shop.Cart.price price, 201 to guard {Caught:true Compiled:true}", unwound(t, p.Pending()[0]))
	assert.Empty(t, r.traces)
}
