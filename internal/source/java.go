package source

// outlineJava adds the declarations in a Java file, or in the body of outer.
func (f *file) outlineJava(outer *class, body tokens) {
	for _, code := range javaDeclarations(body) {
		marks, plain := takeAnnotations(code)
		end := plain.index("(", "=", "{", ";")
		keyword := javaClassKeyword(plain[:end])
		switch {
		case keyword < end:
			f.outlineJavaClass(outer, code, plain[keyword:])
		case outer == nil:
		case plain.text(end) == "(" || plain.text(end) == "{":
			outer.methods = append(outer.methods, method{javaMethodName(outer, plain, end), code})
		default:
			outer.addJavaFields(code, plain, marks)
		}
	}
}

// javaDeclarations cuts a body after each semicolon, and after each block that is not in a value.
func javaDeclarations(body tokens) []tokens {
	var found []tokens
	start, inValue := 0, false
	for i, t := range body {
		inValue = inValue || t.text == "="
		if t.text == ";" || t.text == "{" && !inValue {
			found = append(found, body[start:i+1])
			start, inValue = i+1, false
		}
	}
	return found
}

// javaClassKeyword returns len(head) where no class is declared. Any name may be `record`.
func javaClassKeyword(head tokens) int {
	if i := head.index("class", "interface", "enum", "record"); i+1 < len(head) && head[i+1].word {
		return i
	}
	return len(head)
}

func javaMethodName(owner *class, plain tokens, bracket int) string {
	if name := plain.text(bracket - 1); plain.text(bracket) == "(" && name != owner.simpleName() {
		return name
	}
	return constructor
}

// outlineJavaClass takes the whole declaration, and its plain tokens from the keyword on.
func (f *file) outlineJavaClass(outer *class, code, plain tokens) {
	c, body := f.newClass(outer, plain[1], code)
	c.supertypes = outsideAngles(plain[2:max(2, plain.index("permits"))])
	switch components := plain.index("("); {
	case plain.text(0) == "record" && components < len(plain):
		c.valueType = true
		for _, component := range plain[components].inner.splitAtCommas() {
			marks, plain := takeAnnotations(component)
			c.addJavaFields(component, plain, marks)
		}
		for _, component := range c.fields {
			component.component = true
		}
	case plain.text(0) == "enum":
		constants := body.index(";")
		c.methods = append(c.methods, method{constructor, body[:constants]})
		body = body[constants:]
	}
	f.outlineJava(c, body)
}

// addJavaFields adds the fields of one declaration: `private Node left, right = null;`.
func (c *class) addJavaFields(code, plain tokens, marks annotations) {
	var types []string
	for i, part := range plain.splitAtCommas() {
		equals := part.index("=")
		name := equals - 1
		for name >= 0 && !part[name].word {
			name--
		}
		if name < 0 {
			continue
		}
		if i == 0 {
			types = part[:name].words()
		}
		c.fields = append(c.fields, &field{
			owner: c, name: part[name].text, line: part[name].line, types: types, annotations: marks,
			static: plain.has("static"), transient: plain.has("transient"), value: part[equals:], code: code,
		})
	}
}
