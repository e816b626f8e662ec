package detect

import (
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect/internal/names"
	"github.com/whyloop/whyloop/parse"
)

func overflowClass(class string) bool {
	return strings.HasSuffix(class, "StackOverflowError") || class == "StackOverflow"
}

// tellsOfOverflow reports whether a throwable's message is a program's account of an overflow, and not prose that names one.
func tellsOfOverflow(message string) bool {
	const class = "java.lang.StackOverflowError"
	if !strings.Contains(message, "verflow") {
		return nestingLimit(message)
	}
	if _, after, found := strings.Cut(message, class); found {
		after, _, _ = strings.Cut(after, "\n")
		if after = strings.TrimRight(after, " \t\r])\""); after == "" || after[0] == ':' || after[0] == '"' || strings.HasPrefix(after, " [in thread") {
			before := message[:strings.Index(message, class)]
			return before == "" || strings.HasSuffix(before, ": ") || strings.HasSuffix(before, " is ") || before == "Exception " || strings.HasSuffix(before, `: "`)
		}
	}
	return strings.Contains(message, "Infinite recursion (StackOverflowError)") || strings.Contains(message, "due to a StackOverflowError") ||
		strings.Contains(message, "Stack overflow during pattern compilation")
}

// nestingLimit reports whether Jackson stopped writing at its depth limit, where it would otherwise have overflowed.
func nestingLimit(message string) bool {
	return strings.Contains(message, "StreamWriteConstraints") && strings.Contains(message, "nesting depth")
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
