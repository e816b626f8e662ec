package detect

import (
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect/internal/names"
	"github.com/whyloop/whyloop/detect/internal/rules"
	"github.com/whyloop/whyloop/parse"
)

func overflowClass(class string) bool {
	return strings.HasSuffix(class, "StackOverflowError") || class == "StackOverflow"
}

// tellsOfOverflow reports whether a throwable's message is a program's account of an overflow, and not prose that names one.
func tellsOfOverflow(message string) bool {
	return quotesOverflow(message) || rules.KindOf(message) != rules.Ordinary
}

// quotesOverflow reports whether a message holds the error as its toString prints it.
func quotesOverflow(message string) bool {
	before, after, found := strings.Cut(message, "java.lang.StackOverflowError")
	if !found {
		return false
	}
	after, _, _ = strings.Cut(after, "\n")
	after = strings.TrimRight(after, " \t\r])\"")
	ends := after == "" || after[0] == ':' || after[0] == '"' || strings.HasPrefix(after, " [in thread")
	starts := before == "" || before == "Exception " ||
		strings.HasSuffix(before, ": ") || strings.HasSuffix(before, " is ") || strings.HasSuffix(before, `: "`)
	return starts && ends
}

// namesOverflow reports whether any words name the error, however loosely.
func namesOverflow(words string) bool { return strings.Contains(words, "StackOverflowError") }

// relays reports whether a throwable prints the overflow's frames in place of its own,
// as bridges to other languages do, and Spark for a task that failed on another machine.
func relays(stack *parse.Stack) bool {
	const bridges names.Set = "AndroidJavaException Py4JJavaError jnius.JavaException"
	return bridges.Ends(stack.Type()) || strings.Contains(stack.Message(), "Lost task ")
}

// atDepthLimit reports whether a library stopped at a depth of its own, where it would otherwise have overflowed.
func atDepthLimit(message string) bool { return rules.KindOf(message) == rules.DepthLimit }

// thrownOutside reports whether a library told of the overflow from outside the loop. Its stack then reaches the
// thread's start with no long repetition, and what does repeat, such as filters or nested start-up, is innocent.
func (s *identification) thrownOutside(stack *parse.Stack) bool {
	const manyTurns = 12
	loop := s.stack.Loop
	if overflowClass(stack.Type()) || rules.KindOf(stack.Message()) == rules.Ordinary {
		return false
	}
	return loop == nil && s.stack.Rooted || loop != nil && !loop.Open && !s.deep() && (loop.Irregular() || loop.Turns < manyTurns)
}

// propertiesOf returns the cycle of the first reference chain that a trace or its log message has.
func propertiesOf(trace *parse.Trace, origin parse.Origin) []string {
	properties := referenceCycle(origin.Message)
	for _, stack := range trace.Stacks() {
		if len(properties) == 0 {
			properties = referenceCycle(stack.Message())
		}
	}
	return properties
}

// referenceCycle returns the properties that recur in Jackson's reference chain, such as "Comment.post".
func referenceCycle(message string) []string {
	_, chain, found := strings.Cut(message, "through reference chain: ")
	if !found {
		return nil
	}
	const most = 16
	var once, again []string
	for link := range strings.SplitSeq(chain, "->") {
		class, rest, isProperty := strings.Cut(strings.TrimSpace(link), `["`)
		property, _, whole := strings.Cut(strings.TrimLeft(rest, `"`), `"`)
		if !isProperty || !whole || !names.Plain(class) || keyed(class) || !names.Plain(property) || strings.Contains(property, ".") {
			continue
		}
		name := names.Proxied(class) + "." + property
		if !slices.Contains(once, name) {
			once = append(once[max(0, len(once)-4*most):], name)
		} else if !slices.Contains(again, name) && len(again) < most {
			again = append(again, name)
		}
	}
	return again
}

// keyed reports whether what follows a class in a chain is a key, and so the user's data.
func keyed(class string) bool {
	const maps names.Set = "Map ObjectNode JSONObject JsonObject bson.Document DBObject Properties"
	return names.JDK(class) || maps.Ends(class)
}
