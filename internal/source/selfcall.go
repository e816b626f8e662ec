package source

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect"
)

// selfCall says what a method that calls its own name passes on: a field's object, or just what it was given.
func (a *annotator) selfCall(s site) []detect.Fact {
	if s.class == nil || s.code == nil || s.callee == nil || s.callee.Method != s.frame.Method || isObjectMethod(s.frame.Method) && !s.callsItself() {
		return nil
	}
	receiver, arguments, found := s.call()
	if !found {
		return nil
	}
	for _, f := range a.fieldsOf(s.class) {
		walks := receiver != nil && receiver.word && f.hasAccessor(receiver.text) || f.usedIn(arguments)
		if walks && !f.static && a.canHold(f, s.class) && slices.Contains(f.types, s.class.simpleName()) {
			return []detect.Fact{s.fact("follows-field", "field", s.class.simpleName()+"."+f.name)}
		}
	}
	if receiver != nil || !s.callsItself() || s.branches() {
		return nil
	}
	if !slices.Equal(arguments.words(), s.parameters()) || len(arguments) > max(0, 2*len(arguments.words())-1) {
		return []detect.Fact{s.fact("no-exit")}
	}
	return []detect.Fact{a.target(s)}
}

// target finds what a call with unchanged arguments was meant for.
func (a *annotator) target(s site) detect.Fact {
	marks, _ := takeAnnotations(s.code)
	namesakes := where(s.class.methods, func(m method) bool { return m.name == s.frame.Method })
	fields := where(a.fieldsOf(s.class), func(f *field) bool { return f.hasAccessor(s.frame.Method) })
	switch {
	case len(fields) > 0:
		return s.fact("means-field", "name", fields[0].name)
	case len(namesakes) > 1:
		return s.fact("means-overload")
	case marks.has("Override") || s.code.has("override"):
		return s.fact("means-super")
	}
	return s.fact("same-arguments")
}

// call finds the call of the method's own name on the frame's line. The receiver is the word or group
// before the dot, and nil for this.
func (s site) call() (receiver *token, arguments tokens, found bool) {
	found = s.body().any(func(in tokens, i int) bool {
		if !in[i].word || in[i].text != s.frame.Method || in.text(i+1) != "(" || in[i].line > s.line || in[i+1].end < s.line {
			return false
		}
		arguments = in[i+1].inner
		if before := i - 2; in.text(i-1) == "." && before >= 0 && in.text(before) != "this" {
			for before > 0 && (in.text(before) == "(" && in[before-1].word || in.text(before) == "?" || in.text(before) == "!") {
				before-- // parent for getParent(), parent? and parent!!
			}
			receiver = &in[before]
		}
		return true
	})
	return receiver, arguments, found
}

// branches reports whether anything in the method could keep it from making the call.
func (s site) branches() bool {
	return s.body().any(func(in tokens, i int) bool {
		return slices.Contains([]string{"if", "?", "switch", "when", "for", "while", "catch", "&", "|", "-"}, in[i].text) &&
			(in[i].text != "-" || in.text(i+1) == ">")
	})
}

// parameters returns the names of the method's parameters.
func (s site) parameters() (names []string) {
	_, plain := takeAnnotations(s.code)
	at := plain.index("(")
	if at == len(plain) {
		return nil
	}
	for _, parameter := range plain[at].inner.splitAtCommas() {
		if words := parameter[:parameter.index(":")].words(); len(words) > 0 {
			names = append(names, words[len(words)-1])
		}
	}
	return names
}

// isTailCall reports whether a line is one branch of a choice, and ends with the method's call to itself.
// It asks only of the languages that can turn such a call into a loop.
func (s site) isTailCall() bool {
	if s.line < 1 || s.line > len(s.file.lines) {
		return false
	}
	line, _, _ := strings.Cut(s.file.lines[s.line-1], "//")
	switch path.Ext(s.file.name) {
	case ".kt", ".scala":
		opening := regexp.MustCompile(`(?:\belse|=>|->)\s+(?:return\s+)?` + regexp.QuoteMeta(s.frame.Method) + `\(`).FindStringIndex(line)
		return opening != nil && strings.Trim(afterClosing(line[opening[1]:]), " \t\r;}") == ""
	case ".clj":
		// A function's class is named after it, with _ for -.
		name := strings.ReplaceAll(s.frame.Class[strings.LastIndexByte(s.frame.Class, '$')+1:], "_", "-")
		rest, starts := strings.CutPrefix(strings.TrimSpace(line), "("+name+" ")
		chooses := s.line > 1 && regexp.MustCompile(`^\s*\((?:if|when)`).MatchString(strings.Join(s.file.lines[s.line-2:s.line-1], ""))
		return starts && chooses && strings.Trim(afterClosing(rest), " \t\r)") == ""
	}
	return false
}

// afterClosing returns what follows the parenthesis that closes one which is open where text starts.
func afterClosing(text string) string {
	depth := 1
	for i, r := range text {
		switch r {
		case '(':
			depth++
		case ')':
			depth--
		}
		if depth == 0 {
			return text[i+1:]
		}
	}
	return text
}

// namedAfter reports whether a field is named as the way to one object of a class: author for Author, and post for BlogPost.
func (f *field) namedAfter(c *class) bool {
	class := strings.TrimSuffix(strings.TrimSuffix(c.simpleName(), "Entity"), "Dto")
	return strings.HasSuffix(strings.ToLower(class), strings.ToLower(f.name)) && slices.Contains(f.types, c.simpleName())
}
