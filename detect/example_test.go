package detect_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/parse"
)

const pasted = `java.lang.StackOverflowError
	at com.shop.Order.hashCode(Order.java:41)
	at com.shop.Customer.hashCode(Customer.java:27)
	at com.shop.Order.hashCode(Order.java:41)
	at com.shop.Customer.hashCode(Customer.java:27)
	at com.shop.Order.hashCode(Order.java:41)
`

func ExampleDetector_Analyze() {
	detector, err := detect.New()
	if err != nil {
		log.Fatal(err)
	}
	report, err := detector.Analyze(strings.NewReader(pasted))
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range report.Findings {
		fmt.Println(f.Kind, f.Cause.ID, *f.Loop.Period)
		fmt.Println("open", f.Blame[0].Frame)
	}
	// Output:
	// overflow equality-cycle 2
	// open com.shop.Order.hashCode(Order.java:41)
}

func ExampleSession() {
	detector, err := detect.New()
	if err != nil {
		log.Fatal(err)
	}
	session := detector.NewSession()
	parser := parse.NewParser(func(trace *parse.Trace) {
		for _, f := range session.Add(trace) {
			fmt.Println(f.Cause.ID, "seen", f.Count)
		}
	})
	fmt.Fprint(parser, pasted, pasted)
	if err := parser.Close(); err != nil {
		log.Fatal(err)
	}
	// Output:
	// equality-cycle seen 1
	// equality-cycle seen 2
}
