package dialect

import "strings"

// throwableFrame matches `app//com.shop.Order.total(Order.java:77)`, as throwables, thread dumps and jdb print it.
// Names in Kotlin and Groovy may hold parentheses, so the location is the last group.
type throwableFrame struct {
	Symbol string  `parser:"@(Text | ':')+"`
	Groups []group `parser:"@@*"`
}

type group struct {
	Inside []string `parser:"'(' @(Text | ':')*"`
	Nested string   `parser:"('(' @(Text | ':')* ')'? Text?)?"`
	Closed bool     `parser:"@')'?"` // a paste may be cut in mid-frame
	After  string   `parser:"@(Text | ':')*"`
}

var throwable = grammar[throwableFrame]{marks: "():"}

// parsePrinted picks the grammar for a frame of the `name(location)` family.
func parsePrinted(frame string) Frame {
	frame, jar := cutPackaging(frame)
	symbol, _, _ := strings.Cut(frame, "(")
	var parsed Frame
	switch {
	case isClojureVar(symbol):
		parsed = clojureVar.parse(frame)
	case isJavacoreSymbol(symbol):
		parsed = javacore.parse(frame)
	default:
		parsed = throwable.parse(frame)
	}
	if parsed.Method != "" {
		parsed.Jar = jar
	}
	return parsed
}

// cutPackaging removes what loggers append to a frame: ` ~[shop.jar:1.2]` and Minecraft's braces.
func cutPackaging(frame string) (bare, jar string) {
	for end := 0; ; {
		i := strings.IndexByte(frame[end:], ')')
		if i < 0 {
			return frame, ""
		}
		end += i + 1
		suffix := strings.TrimLeft(frame[end:], " ~")
		if strings.HasPrefix(suffix, "{") {
			return frame[:end], ""
		}
		if inside, found := strings.CutPrefix(suffix, "["); found {
			if stop := strings.IndexAny(inside, ":]%!"); stop >= 0 && inside[:stop] != "na" && inside[:stop] != "?" {
				jar = inside[:stop]
			}
			return frame[:end], jar
		}
	}
}

func (t throwableFrame) frame() Frame {
	var f Frame
	symbol := t.Symbol
	if last := len(t.Groups) - 1; last >= 0 {
		for _, g := range t.Groups[:last] {
			symbol += "(" + strings.Join(g.Inside, "") + ")" + g.After
		}
		t.Groups[last].locate(&f)
	}
	if name, line, found := strings.Cut(symbol, " + "); found && lineNumber(line) > 0 { // Crashlytics says the line twice
		symbol = name
	}
	var class string
	class, f.Method = splitName(strings.TrimSpace(symbol))
	if class == "" {
		return Frame{}
	}
	if f.Method == "" && len(t.Groups) > 0 { // a web page took it for a tag
		f.Method = "<init>"
	}
	var module string
	if f.Class, module = cutModule(class); module != "" {
		f.Module = module
	}
	return f
}

// cutModule takes `loader/module@version/` off a class. The slash of a hidden class is no such prefix.
func cutModule(name string) (class, module string) {
	slash := strings.LastIndexByte(name, '/')
	if slash >= 0 && isHiddenSuffix(name[slash+1:]) {
		slash = strings.LastIndexByte(name[:slash], '/')
	}
	if slash < 0 {
		return name, ""
	}
	module = name[strings.LastIndexByte(name[:slash], '/')+1 : slash]
	module, _, _ = strings.Cut(module, "@")
	return name[slash+1:], module
}

// locate reads `File.java:77` and its variants into f.
func (g group) locate(f *Frame) {
	parts, whole := g.Inside, g.Closed
	if n := len(parts); n >= 2 && parts[n-2] == ":" && strings.Trim(parts[n-1], " -,.0123456789") == "" {
		if g.Closed {
			f.Line = lineNumber(parts[n-1])
		}
		parts, whole = parts[:n-2], true
	}
	file := strings.TrimSpace(strings.TrimSuffix(strings.Join(parts, ""), ":"))
	if module, rest, found := strings.Cut(file, "/"); found && isModule(module, rest) {
		f.Module, _, _ = strings.Cut(module, "@")
		file = rest
	}
	if strings.HasPrefix(file, "|") { // Rascal's `|unknown:///Order.java|(0,0,<77,0>,<77,0>)`
		file = strings.Trim(file[strings.LastIndexByte(file, '/')+1:], "|")
		_, position, _ := strings.Cut(g.Nested, "<")
		f.Line = lineNumber(position)
	}
	if whole || hasSourceExtension([]byte(file)) {
		f.setFile(file)
	}
}

// isModule tells jstack's `java.base@21/Thread.java` from a path.
func isModule(first, rest string) bool {
	return !strings.Contains(rest, "/") && (strings.Contains(first, "@") || strings.Index(first, ".") > 0)
}

func (f *Frame) setFile(file string) {
	switch strings.ToLower(file) {
	case "native method":
		f.Native = true
	case "<unknown>", "bytecode pc":
		f.Line = 0
	case "unknown source", "unknown", "null", "unavailable", "...", "…":
	default:
		f.File = file
	}
}
