package classfile

import "strings"

// A Type is a field descriptor, such as I or Ljava/lang/String; or V for no value.
type Type string

var primitives = map[Type]string{
	"B": "byte", "C": "char", "D": "double", "F": "float", "I": "int", "J": "long", "S": "short", "Z": "boolean", "V": "void",
}

// Slots counts the local variables, or the places on the stack, that a value takes.
func (t Type) Slots() int {
	switch t {
	case "V":
		return 0
	case "J", "D":
		return 2
	}
	return 1
}

// Class returns the name of a class type, and "" for a primitive or an array.
func (t Type) Class() string {
	if len(t) < 3 || t[0] != 'L' {
		return ""
	}
	return strings.ReplaceAll(string(t[1:len(t)-1]), "/", ".")
}

// String spells the type as Java does, with its package.
func (t Type) String() string {
	element := Type(strings.TrimLeft(string(t), "["))
	return element.Class() + primitives[element] + strings.Repeat("[]", len(t)-len(element))
}

// Signature splits a method descriptor. The result is empty where the descriptor is malformed.
func Signature(descriptor string) (parameters []Type, result Type) {
	rest, ok := strings.CutPrefix(descriptor, "(")
	for ok && rest != "" && rest[0] != ')' {
		end := len(rest) - len(strings.TrimLeft(rest, "["))
		if end < len(rest) && rest[end] == 'L' {
			end = strings.IndexByte(rest, ';')
		}
		if end < 0 || end == len(rest) {
			return nil, ""
		}
		parameters, rest = append(parameters, Type(rest[:end+1])), rest[end+1:]
	}
	if !ok || rest == "" {
		return nil, ""
	}
	return parameters, Type(rest[1:])
}
