package values

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/whyloop/whyloop/internal/jdwp"
	"github.com/whyloop/whyloop/internal/prose"
	"github.com/whyloop/whyloop/internal/prove/mirror"
)

const (
	longestQuote = 16 // characters of a string that are shown
	mostListed   = 6
)

// secretWords in a name keep its value out of sight altogether.
var secretWords = strings.Fields("passw passphrase pwd secret token credential authoriz bearer apikey api_key api-key cookie")

// quote cuts a string short, and hides it where its name or form suggests a secret.
func quote(name, text string) string {
	says := func(word string) bool { return strings.Contains(strings.ToLower(name+" "+text), word) }
	login := strings.Contains(text, "://") && strings.Contains(text, "@")
	if login || slices.ContainsFunc(secretWords, says) {
		return "(hidden)"
	}
	if letters := []rune(text); len(letters) > longestQuote {
		return strconv.Quote(string(letters[:longestQuote/2]) + "...")
	}
	return strconv.Quote(text)
}

// show gives one value of a column.
func (e *examination) show(c *column, call int) string {
	s := c.at(call)
	switch {
	case !s.known:
		return "?"
	case s.Tag == jdwp.String && s.text != "":
		return quote(c.Name, s.text[1:])
	case s.Tag.Primitive() && quote(c.Name, "") != `""`:
		return quote(c.Name, "")
	case s.Tag == jdwp.Boolean:
		return strconv.FormatBool(s.Bits != 0)
	case s.Tag == jdwp.Char:
		return strconv.QuoteRune(rune(s.Bits))
	case s.Tag == 'J':
		return strconv.FormatInt(s.Int(), 10)
	case s.Tag.Primitive():
		return number(s.Number())
	case s.Object() == 0:
		return "null"
	}
	class := e.Heap.ClassOf(s.Value)
	if s.Tag == jdwp.ClassObject {
		class = e.Heap.Reflected(s.Value)
	}
	if class == nil {
		return "?"
	}
	return class.SimpleName()
}

// subject names a column in a sentence.
func (e *examination) subject(c *column) string {
	switch {
	case c.part != nil:
		return c.Name
	case c.Receiver:
		return "the receiver of " + c.method.Name
	case strings.HasPrefix(c.method.Name, "lambda$"):
		return c.Name + " of a lambda"
	}
	return c.Name + " of " + c.method.Name
}

// course tells how a column goes, from the outermost calls to the innermost.
func (e *examination) course(c *column) string {
	switch {
	case c.holdsObjects():
		return fmt.Sprintf("%s is another %s in each call", e.subject(c), e.show(c, 0))
	case c.step != 0 && c.at(0).Tag == jdwp.String:
		verb := map[bool]string{true: "grows", false: "shrinks"}[c.step > 0]
		length, _ := e.measure(c.at(0))
		return fmt.Sprintf("%s %s by %s with each call, to %s characters", e.subject(c), verb, number(math.Abs(c.step)), count(int(length)))
	case c.step != 0:
		first := c.calls - 1
		if !c.at(first).known {
			first-- // the outermost call may have been given an object of another class
		}
		return fmt.Sprintf("%s goes %s, %s, %s ... %s", e.subject(c), e.show(c, first), e.show(c, first-1), e.show(c, first-2), e.show(c, 0))
	}
	return fmt.Sprintf("%s goes %s ... %s ... %s", e.subject(c), e.show(c, c.calls-1), e.show(c, c.far()), e.show(c, 0))
}

// round shows one period of a column.
func (e *examination) round(c *column) string {
	var shown []string
	for call := min(c.period, mostLinks); call > 0; call-- {
		shown = append(shown, e.show(c, call))
	}
	if c.period > mostLinks {
		shown = append(shown, "...")
	}
	return strings.Join(append(shown, shown[0]), " -> ")
}

func count(n int) string { return humanize.Comma(int64(n)) }

func about(n int, estimated bool) string {
	if estimated {
		return "about " + count(n)
	}
	return count(n)
}

func number(x float64) string {
	if x == math.Trunc(x) {
		return strconv.FormatFloat(x, 'f', -1, 64)
	}
	return strconv.FormatFloat(x, 'g', 6, 64)
}

func every(turns int) string {
	if turns == 1 {
		return "every turn"
	}
	return "every " + count(turns) + " turns"
}

func withArticle(noun string) string {
	if strings.IndexAny(noun, "AEIOU") == 0 {
		return "an " + noun
	}
	return "a " + noun
}

func listed(items []string) string { return prose.List(items, "and", mostListed) }

func fieldNames(fields []*mirror.Field) []string {
	names := make([]string, len(fields))
	for i, f := range fields {
		names[i] = f.String()
	}
	return names
}
