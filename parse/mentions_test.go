package parse_test

import (
	"strings"
	"testing"
)

var mentions = []reading{
	{"Mockito's list of calls", "But was 300 times:\n" + strings.Repeat("-> at x.Y.z(Y.java:1)\n", 300), ""},
	{"Mockito's message", "x.TooManyInvocations: \nWanted 1 time:\n-> at x.T.t(T.java:5)\nBut was 2 times:\n-> at x.Y.z(Y.java:1)\n-> at x.Y.z(Y.java:1)\n\n→at x.T.t(T.java:5)",
		`thrown x.TooManyInvocations "\nWanted 1 time:\n-> at x.T.t(T.java:5)\nBut was 2 times:\n-> at x.Y.z(Y.java:1)\n-> at x.Y.z(Y.java:1)": x.T.t:5`},
	{"an arrow that a poster drew", "java.lang.StackOverflowError\n→at x.A.a(A.java:1)\n-> at x.B.<init>(B.java:2)", overflow},
	{"Logback's callers", strings.Repeat("10:00:00 DEBUG tick\nCaller+0→ at x.Y.z(Y.java:1)\nCaller+1→ at x.Y.w(Y.java:3)\n", 100), ""},
	{"Logback's callers with spaces", strings.Repeat("10:00:00 DEBUG tick\nCaller+0   at x.Y.z(Y.java:1)\n", 100), ""},
	{"a caller with colons", strings.Repeat("10:00:00 INFO [x.Y:z:Y.java:1] tick\n10:00:00,INFO,x.Y:z:Y.java:1,tick\n", 3), ""},
}

func TestAPlaceThatIsPointedAtIsNoStack(t *testing.T) { check(t, mentions) }
