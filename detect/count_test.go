package detect_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
)

func merged(t *testing.T, inputs ...string) []detect.Finding {
	report := detect.NewReport()
	for _, input := range inputs {
		report.Merge(analyzed(t, input))
	}
	return report.Findings
}

func failure(test, trace string) string {
	return "[ERROR] " + test + "(shop.CartTest)  Time elapsed: 0.02 s  <<< ERROR!\n" + trace + "\n"
}

func testcase(test, trace string) string {
	return `  <testcase name="` + test + `" classname="shop.CartTest">` + "\n    <error>" + trace + "</error>\n  </testcase>\n"
}

var cartLoop = overflowOf("shop.Cart.price:5", "shop.Cart.discount:9")

func TestAFailingTestCountsOnce(t *testing.T) {
	const summary = "[ERROR]   CartTest.adds » StackOverflow\n[ERROR]   CartTest.setUp:3 » StackOverflow\n"
	text := failure("adds", cartLoop) + failure("sums", cartLoop)
	xml := testcase("adds", cartLoop) + testcase("sums", cartLoop)
	trimmed := failure("adds", overflowHeader) + failure("sums", overflowHeader)
	gradle := "CartTest > adds() FAILED\n    java.lang.StackOverflowError at Cart.java:5\n"
	for name, inputs := range map[string][]string{
		"with its summary":        {text + summary},
		"in both reports":         {text, xml},
		"when it is run again":    {text + text},
		"trimmed, then whole":     {trimmed + summary, xml},
		"whole, then in Gradle's": {xml, gradle},
	} {
		findings := merged(t, inputs...)
		require.Len(t, findings, 1, name)
		assert.NotNil(t, findings[0].Loop, name)
		assert.Equal(t, 2, findings[0].Count, name)
		assert.Equal(t, []string{"shop.CartTest.adds", "shop.CartTest.sums"}, findings[0].Tests, name)
	}
	assert.Equal(t, 3, merged(t, text, xml, cartLoop)[0].Count, "a trace of no test counts as ever")
}

func TestTestsWithoutFramesAreNamedWithTheCommandThatGetsThem(t *testing.T) {
	findings := merged(t, failure("adds", overflowHeader)+failure("sums", cartLoop)+failure("empties", overflowHeader)+
		"[ERROR]   CartTest.adds » StackOverflow\n")
	require.Len(t, findings, 2)
	assert.Equal(t, []string{"shop.CartTest.adds", "shop.CartTest.empties"}, findings[0].Tests)
	assert.Equal(t, 2, findings[0].Count)
	assert.Contains(t, strings.Join(findings[0].Notes, " "), "whyloop run -- mvn test")
	assert.Equal(t, []string{"shop.CartTest.sums"}, findings[1].Tests)

	gradle := onlyFinding(t, "CartTest > adds() FAILED\n    java.lang.StackOverflowError at Cart.java:5\n")
	assert.Contains(t, strings.Join(gradle.Notes, " "), "whyloop build/test-results")
}

// exceptionLog is an overflow that Cart.guard catches, as -Xlog:exceptions shows it.
func exceptionLog(mode string, turn ...string) string {
	const record = "[0.3s][info][exceptions] Exception <a 'java/lang/StackOverflowError'{0x01}>\n" +
		" thrown in %s method <{method} {0x02} '%s' '(I)I' in 'shop/Cart'>\n at bci 1 for thread 0x03 (main)\n"
	var log strings.Builder
	log.WriteString("Exception <a 'java/lang/StackOverflowError'{0x01}> (0x01)\nthrown [sharedRuntime.cpp, line 631]\nfor thread 0x03\n")
	for i := range 200 {
		fmt.Fprintf(&log, record, mode, turn[i%len(turn)])
	}
	return log.String() + fmt.Sprintf(record, "interpreter", "guard")
}

func TestASwallowedOverflowSaysWhereItWasCaught(t *testing.T) {
	f := onlyFinding(t, exceptionLog("interpreter", "price", "discount"))
	assert.Equal(t, onlyFinding(t, cartLoop).Fingerprint, f.Fingerprint)
	assert.Equal(t, &detect.Frame{Class: "shop.Cart", Method: "guard", App: true}, f.Caught)

	logged := onlyFinding(t, exceptionLog("interpreter", "price", "discount")+"WARN pricing failed: "+overflowHeader)
	assert.Equal(t, 1, logged.Count, "a header that the catch block logs is the same overflow")

	inlined := onlyFinding(t, exceptionLog("C1 compiled", "price"))
	assert.Equal(t, detect.Low, inlined.Cause.Confidence)
	assert.Contains(t, strings.Join(inlined.Notes, " "), "may have more")
}

func TestAnOverflowThatWasAlsoPrintedCountsOnce(t *testing.T) {
	whole, inlined := exceptionLog("interpreter", "price", "discount"), exceptionLog("C1 compiled", "price")
	for name, inputs := range map[string][]string{
		"in one file":          {whole + cartLoop + "\n" + exceptionLog("C1 compiled", "price") + cartLoop},
		"in two":               {cartLoop + "\n" + cartLoop, whole, whole},
		"with inlined methods": {inlined, inlined, cartLoop},
	} {
		findings := merged(t, inputs...)
		require.Len(t, findings, 1, name)
		assert.Equal(t, 2, findings[0].Count, name)
		assert.Equal(t, "guard", findings[0].Caught.Method, name)
		assert.NotNil(t, findings[0].Loop.Frames[0].Line, "%s: the printed trace has the lines", name)
	}
	assert.Len(t, merged(t, whole, "WARN pricing failed: "+overflowHeader), 1, "a bare header in another file")

	dump := dumpOf(threadOf("main", "runnable", "RUNNABLE", looping(1024, "shop.Cart.price:5", "shop.Cart.discount:9")))
	dumped := merged(t, inlined+dump)
	require.Len(t, dumped, 1)
	assert.Equal(t, detect.Overflow, dumped[0].Kind)
	assert.Len(t, dumped[0].Loop.Members, 2)

	assert.Len(t, merged(t, exceptionLog("interpreter", "price"), cartLoop), 2, "an interpreted loop hides nothing")
}

func TestALibraryLoopThatWasLoggedAndPrintedHasOneSite(t *testing.T) {
	const loop, group = "java.util.regex.Pattern$Loop.match:4", "java.util.regex.Pattern$GroupHead.match:9"
	logged := strings.NewReplacer("'a' '(I)I' in 'shop/Cart'", "'match' '(I)I' in 'java/util/regex/Pattern$Loop'",
		"'b' '(I)I' in 'shop/Cart'", "'match' '(I)I' in 'java/util/regex/Pattern$GroupHead'").Replace(exceptionLog("interpreter", "a", "b"))
	printed := overflowHeader + looping(200, loop, group) + at("shop.Cart.guard:12", "shop.Cart.main:3")
	findings := merged(t, logged, printed)
	require.Len(t, findings, 1)
	require.Len(t, findings[0].Sites, 1)
	assert.Equal(t, "shop.Cart.guard(Cart.java:12)", findings[0].Sites[0].Frame.String())
	assert.Equal(t, 1, findings[0].Sites[0].Count)
}
