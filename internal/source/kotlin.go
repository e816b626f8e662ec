package source

import (
	"slices"
	"strings"
)

var (
	kotlinKeywords  = []string{"class", "interface", "object", "fun", "val", "var", "init", "constructor"}
	kotlinModifiers = strings.Fields(`public private protected internal open abstract final sealed data value enum
		annotation inner companion override lateinit const suspend inline infix operator tailrec external expect actual`)
)

// outlineKotlin adds the declarations in a Kotlin file, or in the body of outer.
// Those at the top of a file go to its facade class, such as OrdersKt.
func (f *file) outlineKotlin(outer, owner *class, body tokens) {
	for _, code := range kotlinDeclarations(body) {
		marks, plain := takeAnnotations(code)
		keyword := plain.index(kotlinKeywords...)
		if plain.text(keyword) == "fun" && plain.text(keyword+1) == "interface" {
			keyword++
		}
		switch plain.text(keyword) {
		case "class", "interface", "object":
			f.outlineKotlinClass(outer, code, plain, keyword)
		case "fun":
			owner.methods = append(owner.methods, method{plain.text(plain.index("(") - 1), code})
		case "val", "var":
			owner.addKotlinProperty(code, plain[keyword:], marks)
		default:
			owner.methods = append(owner.methods, method{constructor, code})
		}
	}
}

// kotlinDeclarations cuts a body before each declaration, as nothing marks the end of one.
func kotlinDeclarations(body tokens) []tokens {
	var starts []int
	inHeader := false // of a class, where `constructor` starts nothing new
	for i, t := range body {
		inHeader = inHeader && t.text != "{" && t.text != "("
		if !slices.Contains(kotlinKeywords, t.text) || inHeader && t.text == "constructor" || !startsDeclaration(body, i) {
			continue
		}
		inHeader = t.text == "class"
		starts = append(starts, startOfModifiers(body, i))
	}
	found := make([]tokens, len(starts))
	end := len(body)
	for i, start := range slices.Backward(starts) {
		found[i], end = body[start:end], start
	}
	return found
}

// startsDeclaration rules out `Order::class`, `= object : Runnable` and the like.
func startsDeclaration(body tokens, i int) bool {
	if body[i].text == "init" {
		return body.text(i+1) == "{"
	}
	return !slices.Contains([]string{":", ".", "=", "fun", "by"}, body.text(i-1))
}

// startOfModifiers walks back from a keyword over modifiers and annotations.
func startOfModifiers(body tokens, start int) int {
	for {
		i := start - 1
		if slices.Contains(kotlinModifiers, body.text(i)) && body[i].line == body[start].line {
			start = i
			continue
		}
		if body.text(i) == "(" {
			i--
		}
		for body.text(i-1) == "." || body.text(i-1) == ":" {
			i -= 2
		}
		if body.text(i-1) != "@" || !body[i].word || slices.Contains(kotlinKeywords, body[i].text) {
			return start
		}
		start = i - 1
	}
}

func (f *file) outlineKotlinClass(outer *class, code, plain tokens, keyword int) {
	name := token{text: "Companion", line: plain[keyword].line}
	if keyword+1 < len(plain) && plain[keyword+1].word {
		name = plain[keyword+1]
	}
	c, body := f.newClass(outer, name, code)
	c.valueType = plain[:keyword].has("data")
	colon := plain.index(":")
	c.supertypes = outsideAngles(plain[colon:])
	if parameters := plain.index("("); parameters < len(plain) && (parameters < colon || plain.text(parameters-1) == ">") {
		for _, parameter := range plain[parameters].inner.splitAtCommas() {
			marks, plain := takeAnnotations(parameter)
			c.addKotlinProperty(parameter, plain[plain.index("val", "var"):], marks)
		}
		for _, component := range c.fields {
			component.component = true
		}
	}
	f.outlineKotlin(c, c, body)
}

// addKotlinProperty takes the whole declaration, and its plain tokens from `val` or `var` on.
func (c *class) addKotlinProperty(code, plain tokens, marks annotations) {
	name := plain.index(":", "=", "by") - 1
	if name < 1 {
		return
	}
	value := plain.index("=", "by")
	typed := plain[name+1 : value]
	if len(typed) == 0 { // inferred, as in `= mutableListOf<Order>()`
		typed = plain[value:]
	}
	c.fields = append(c.fields, &field{
		owner: c, name: plain[name].text, line: plain[name].line, types: typed.words(), annotations: marks,
		transient: marks.has("Transient"), value: plain[value:], code: code,
	})
}
