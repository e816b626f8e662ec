package source

import (
	"slices"
	"strings"
)

// A class is the outline of a class, interface, enum, record or Kotlin object.
type class struct {
	file        *file
	name        string // the binary name without the package: Order$Line
	line        int    // of the name
	header      tokens // from the first annotation up to the body
	annotations annotations
	supertypes  []string
	valueType   bool // a record or data class: the compiler writes toString, equals and hashCode
	fields      []*field
	methods     []method
	code        tokens // the whole declaration
}

// A field is a field, a record component or a Kotlin property.
type field struct {
	owner       *class
	name        string
	line        int
	types       []string // every name in its type: Map, String, Order
	annotations annotations
	static      bool
	transient   bool
	component   bool // declared in the header of its class
	value       tokens
	code        tokens
}

// A method is named as on the stack: constructors and initialiser blocks are <init>.
type method struct {
	name string
	code tokens
}

// annotations maps each simple name to its arguments. A nested one keeps its owner: ToString.Exclude.
type annotations map[string]tokens

func (a annotations) has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { _, ok := a[name]; return ok })
}

// argument returns the value of a named argument.
func (a annotations) argument(annotation, name string) tokens {
	for _, argument := range a[annotation].splitAtCommas() {
		if argument.text(0) == name && argument.text(1) == "=" {
			return argument[2:]
		}
	}
	return nil
}

// takeAnnotations separates the annotations of a declaration from its other tokens.
func takeAnnotations(code tokens) (annotations, tokens) {
	found := annotations{}
	var rest tokens
	for i := 0; i < len(code); i++ {
		if code[i].text != "@" || code.text(i+1) == "interface" {
			rest = append(rest, code[i])
			continue
		}
		var name string
		name, i = annotationName(code, i+1)
		found[name] = nil
		if code.text(i+1) == "(" {
			i++
			found[name] = code[i].inner
		}
	}
	return found, rest
}

// annotationName drops a package, or a Kotlin target such as `get:`, and returns the last index read.
func annotationName(code tokens, i int) (string, int) {
	name := code.text(i)
	for ; code.text(i+1) == "." || code.text(i+1) == ":"; i += 2 {
		if isTypeName(name) {
			name += "." + code.text(i+2)
		} else {
			name = code.text(i + 2)
		}
	}
	return name, i
}

func isTypeName(word string) bool { return word != "" && word[0] >= 'A' && word[0] <= 'Z' }

// packageOf reads the package declaration, which may take several lines in Scala.
func packageOf(code tokens) string {
	var parts []string
	for i := range code {
		if code[i].text == "package" && code.text(i+1) != "object" {
			parts = append(parts, dottedName(code, i+1))
		}
	}
	return strings.Join(parts, ".")
}

// newClass starts the outline of a declaration, and returns the tokens of its body.
func (f *file) newClass(outer *class, name token, code tokens) (*class, tokens) {
	body := code.index("{")
	c := &class{file: f, name: name.text, line: name.line, header: code[:body], code: code}
	c.annotations, _ = takeAnnotations(c.header)
	if outer != nil {
		c.name = outer.name + "$" + c.name
	}
	f.classes = append(f.classes, c)
	if body == len(code) {
		return c, nil
	}
	return c, code[body].inner
}

// outsideAngles returns the type names that are no type arguments.
func outsideAngles(code tokens) []string {
	var names []string
	angles := 0
	for _, t := range code {
		switch {
		case t.text == "<":
			angles++
		case t.text == ">":
			angles--
		case angles == 0 && t.word && isTypeName(t.text):
			names = append(names, t.text)
		}
	}
	return names
}

func (c *class) simpleName() string { return c.name[strings.LastIndexByte(c.name, '$')+1:] }

func (c *class) qualifiedName() string { return strings.TrimPrefix(c.file.pkg+"."+c.name, ".") }

func (c *class) declares(name string) bool {
	return slices.ContainsFunc(c.methods, func(m method) bool { return m.name == name })
}

// hasAccessor reports whether a method is, by its name, this field's getter or setter.
func (f *field) hasAccessor(method string) bool {
	return slices.ContainsFunc([]string{"", "get", "is", "set"}, func(prefix string) bool {
		return strings.EqualFold(method, prefix+f.name) || prefix != "" && method == prefix+strings.TrimPrefix(f.name, "is")
	})
}

// usedIn reports whether the code reads this field, by its name or through its getter.
func (f *field) usedIn(code tokens) bool {
	return code.any(func(in tokens, i int) bool {
		return in[i].word && (in[i].text == f.name || in.text(i+1) == "(" && f.hasAccessor(in[i].text))
	})
}

// importsOf maps the simple name of each imported class to its qualified name.
func importsOf(code tokens) map[string]string {
	imports := map[string]string{}
	for i := range code {
		if code[i].text == "import" {
			name := dottedName(code, i+1)
			imports[name[strings.LastIndexByte(name, '.')+1:]] = name
		}
	}
	return imports
}

func dottedName(code tokens, i int) string {
	name := code.text(i)
	for ; code.text(i+1) == "."; i += 2 {
		name += "." + code.text(i+2)
	}
	return name
}
