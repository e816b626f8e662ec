package origin

import (
	"slices"
	"strings"

	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

var (
	// `[ERROR] shop.OrderTest.totals -- Time elapsed: 0.1 s <<< ERROR!`, or `totals(shop.OrderTest)  Time elapsed: ...`
	surefire = text.Pattern(`^(?:.*?\[(?:ERROR|WARNING)\] )?\s*(\S.*?)(?: --)? +Time elapsed: [^<]*<<< (?:ERROR|FAILURE)!$`)
	junit4   = text.Pattern(`^([^.\[]+(?:\[.*\])?)\(([\pL\d_.]+\.[\pL\d_$]+)\)$`)
	// `[ERROR]   OrderTest>Base.totals:21->check:40 » StackOverflow`
	surefireSummary = text.Pattern(`\[ERROR\] +(?:Run \d+: )?([\pL\d_$.]+?)(?:>[\pL\d_$]+)?(\.[^\s.:]+)(?::\S+)? » `)
	// `OrderTest > totals() FAILED`
	gradle = text.Pattern(`^(?:\S*\dZ )?([^\s>].* > .+) FAILED$`)
)

// failedTest returns the test that a test runner's line says has failed, as Class.method, or "".
func failedTest(line string) string {
	if name, found := strings.CutPrefix(line, trace.FailedTest); found {
		return testName(strings.TrimSuffix(name, " failed"))
	}
	switch {
	case strings.HasSuffix(line, "!") && !strings.Contains(line, "Tests run: "):
		if m := surefire().FindStringSubmatch(line); m != nil {
			return testName(m[1])
		}
	case strings.Contains(line, " » "):
		if m := surefireSummary().FindStringSubmatch(line); m != nil {
			return m[1] + m[2]
		}
	case strings.HasSuffix(line, " FAILED"):
		if m := gradle().FindStringSubmatch(line); m != nil {
			return gradleName(strings.Split(m[1], " > "))
		}
	}
	return ""
}

func testName(name string) string {
	if m := junit4().FindStringSubmatch(name); m != nil {
		return m[2] + "." + m[1]
	}
	return strings.TrimSuffix(strings.TrimSuffix(name, "()"), ".")
}

// gradleName names a test as Gradle's report does, which leaves out the method of a parameterised one.
func gradleName(path []string) string {
	groups := slices.DeleteFunc(slices.Clone(path[:len(path)-1]), func(group string) bool { return strings.HasSuffix(group, ")") })
	return testName(strings.Join(groups, "$") + "." + path[len(path)-1])
}

// withTest adds the failing test that the header's own line names, or else the line above.
func (o Origin) withTest(before, above string) Origin {
	for _, line := range []string{before, above[strings.LastIndexByte(above, '\n')+1:]} {
		line = strings.TrimSpace(line)
		if o.Test = failedTest(line); o.Test != "" {
			o.Message = strings.TrimSpace(strings.TrimPrefix(line, "[ERROR] "))
			if strings.HasPrefix(line, trace.FailedTest) {
				o.Message = ""
			}
			break
		}
	}
	return o
}
