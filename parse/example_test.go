package parse_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/whyloop/whyloop/parse"
)

func Example() {
	const input = `10:00:00.123 [exec-1] ERROR com.shop.Api - request failed
java.lang.StackOverflowError: null
	at com.shop.Order.hashCode(Order.java:41)
	at com.shop.Customer.hashCode(Customer.java:27)
	... and so on
`
	parser := parse.NewParser(func(trace *parse.Trace) {
		stack, origin := trace.Stacks()[0], trace.Origin()
		fmt.Printf("line %d, thread %s: %s\n", origin.Line, origin.Thread, stack.Type())
		for i := range stack.Len() {
			frame := stack.Frame(i)
			fmt.Println(frame.Class, frame.Method, frame.Line)
		}
		fmt.Printf("%+v\n", stack.Gaps())
	})
	if _, err := parser.ReadFrom(strings.NewReader(input)); err != nil {
		log.Fatal(err)
	}
	parser.Close()
	// Output:
	// line 2, thread exec-1: java.lang.StackOverflowError
	// com.shop.Order hashCode 41
	// com.shop.Customer hashCode 27
	// [{At:2 Frames:0 Repeats:true}]
}

// A trace at the end of a live log may yet go on, so it is not emitted. Pending shows it meanwhile.
func ExampleParser_Pending() {
	parser := parse.NewParser(func(trace *parse.Trace) { fmt.Println("emitted with", trace.Stacks()[0].Len()) })
	fmt.Fprint(parser, "java.lang.StackOverflowError\n\tat com.shop.Order.total(Order.java:7)\n")
	fmt.Println("pending with", parser.Pending()[0].Stacks()[0].Len())
	fmt.Fprint(parser, "\tat com.shop.Order.total(Order.java:7)\n")
	parser.Close()
	// Output:
	// pending with 1
	// emitted with 2
}

// IDs show what repeats without parsing a frame.
func ExampleStack_ID() {
	parser := parse.NewParser(func(trace *parse.Trace) {
		stack := trace.Stacks()[0]
		for i := range stack.Len() {
			fmt.Print(stack.ID(i))
		}
	})
	fmt.Fprint(parser, strings.Repeat("Order.total() line: 7\nLine.price() line: 12\n", 3))
	parser.Close()
	// Output: 010101
}
