package detect

import (
	"slices"
	"strings"

	"github.com/whyloop/whyloop/parse"
)

// A build tells of one failure in its console, its summary, a text report and an XML report, and each
// spells the test's name in its own way. A failing test therefore counts once, under its fullest name.

// mostTests bounds Finding.Tests. The tests past it count each time that they are told of.
const mostTests = 500

const (
	surefireFrames = "Surefire left out the frames, so each test may be a bug of its own. " +
		"To get them: `whyloop run -- mvn test` (or `mvn test -DtrimStackTrace=false`)."
	gradleFrames = "Gradle keeps the frames in its reports, so each test may be a bug of its own. " +
		"To get them: `whyloop build/test-results` (or `whyloop run -- ./gradlew test`)."
)

func testsOf(origin parse.Origin) []string {
	if origin.Test == "" {
		return []string{}
	}
	return []string{clip(origin.Test)}
}

// trimmedNote says how to get the frames that a test runner did not print.
func trimmedNote(origin parse.Origin) string {
	if strings.HasSuffix(origin.Message, " FAILED") {
		return gradleFrames
	}
	return surefireFrames
}

// inSummary reports whether a trace is a line of Surefire's summary, which may name a test after its setup method.
func inSummary(origin parse.Origin) bool { return strings.Contains(origin.Message, " » ") }

// sameTest reports whether two names are equal but for a package or class that one leaves out.
func sameTest(a, b string) bool {
	if len(a) < len(b) {
		a, b = b, a
	}
	qualifier, found := strings.CutSuffix(a, b)
	return found && (qualifier == "" || strings.HasSuffix(qualifier, ".") || strings.HasSuffix(qualifier, "$"))
}

// uniteTests returns the sorted names of both lists, and how many tests are in both. It changes neither.
func uniteTests(a, b []string) (names []string, shared int) {
	if len(b) == 0 {
		return a, 0
	}
	names = copied(a)
	for _, name := range b {
		at := slices.IndexFunc(a, func(known string) bool { return sameTest(known, name) })
		if at < 0 {
			names = append(names, name)
			continue
		}
		shared++
		if len(name) > len(names[at]) {
			names[at] = name
		}
	}
	slices.Sort(names)
	return names[:min(len(names), mostTests)], shared
}

// withoutExplainedTests takes a test out of a finding without a loop where another finding has its loop.
func withoutExplainedTests(findings []Finding) []Finding {
	trimmed := func(f Finding) bool { return len(f.Tests) > 0 && (f.Loop == nil || f.Loop.Weak) && f.oneBug() }
	if !slices.ContainsFunc(findings, trimmed) {
		return findings
	}
	explained := map[string][]string{} // by method
	for _, f := range findings {
		for _, test := range f.Tests {
			if !trimmed(f) {
				explained[testMethod(test)] = append(explained[testMethod(test)], test)
			}
		}
	}
	for i, f := range findings {
		if trimmed(f) {
			findings[i].Tests = slices.DeleteFunc(copied(f.Tests), func(test string) bool {
				return slices.ContainsFunc(explained[testMethod(test)], func(other string) bool { return sameTest(test, other) })
			})
			findings[i].Count -= len(f.Tests) - len(findings[i].Tests)
			findings[i] = findings[i].withSiteTotals()
		}
	}
	return slices.DeleteFunc(findings, func(f Finding) bool { return f.Count <= 0 })
}

func testMethod(test string) string { return test[strings.LastIndexAny(test, ".$")+1:] }
