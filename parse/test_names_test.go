package parse_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheFailingTestIsNamed(t *testing.T) {
	const header, frames = "java.lang.StackOverflowError\n", "\tat x.A.a(A.java:1)\n\tat x.B.b(B.java:2)\n"
	for above, want := range map[string]string{
		"[ERROR] totals(x.OrderTest)  Time elapsed: 0.1 s  <<< ERROR!\n":                       "x.OrderTest.totals",
		"totals[0: 1.5](x.OrderTest)  Time elapsed: 0.1 sec  <<< ERROR!\n":                     "x.OrderTest.totals[0: 1.5]",
		"[\x1b[1;31mERROR\x1b[m] totals  Time elapsed: 0.1 s  <<< FAILURE!\n":                  "totals",
		"[ERROR] x.OrderTest.totals -- Time elapsed: 1.1 s <<< ERROR!\n":                       "x.OrderTest.totals",
		"[ERROR] x.OrderTest.totals(String)[1] -- Time elapsed: 1.1 s <<< ERROR!\n":            "x.OrderTest.totals(String)[1]",
		"OrderTest > totals() FAILED\n":                                                        "OrderTest.totals",
		"OrderTest > Empty > totals(int) > [1] 2 FAILED\n":                                     "OrderTest$Empty.[1] 2",
		"<testcase name=\"a &amp; b()\" classname=\"x.OrderTest\">\n  <failure>":               "x.OrderTest.a & b",
		`<testcase classname="x.OrderTest" name="totals"><error message="m"><![CDATA[`:         "x.OrderTest.totals",
		"<testcase name=\"passes\" classname=\"x.OrderTest\">\n<system-out>":                   "",
		"[ERROR] Tests run: 7, Errors: 7, Time elapsed: 2.7 s <<< FAILURE! - in x.OrderTest\n": "",
		"> Task :test FAILED\n": "",
	} {
		for _, trace := range []string{header, header + frames} {
			assert.Equal(t, want, only(t, above+trace).Origin().Test, above+trace)
		}
	}
	assert.Equal(t, "OrderTest.totals", only(t, "[ERROR]   OrderTest>Base.totals:21->check:40 » StackOverflow\n").Origin().Test)
	assert.Equal(t, "x.T.t", only(t, `<testcase name="t" classname="x.T"><error type="java.lang.StackOverflowError"/>`).Origin().Test)
}
