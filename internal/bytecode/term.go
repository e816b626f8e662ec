package bytecode

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/whyloop/whyloop/internal/classfile"
)

// maxTermSize keeps a term from growing with every frame of a long turn.
const maxTermSize = 200

type termKind uint8

const (
	unknown   termKind = iota
	parameter          // of the frame that the turn starts at
	constant
	field     // member of args[0]; no args if static
	element   // something that args[0] holds, under the key args[1] if there is one
	call      // member, with the receiver first
	object    // new, from the constructor member with args; or an array of args
	function  // a lambda that runs member, and has captured args
	operation // op on args
	either    // one of args
	earlier   // what a variable held in an earlier pass of a loop within the method
)

// A term is a value, written in the parameters of the frame that the turn starts at.
type term struct {
	kind   termKind
	args   []*term
	member classfile.Member
	access classfile.Access // of a field or a call, where known
	op     classfile.Op
	value  any // a constant, or a parameter's name
	index  int // of a parameter
	typ    classfile.Type
	size   int
}

func newTerm(t term, args ...*term) *term {
	t.args, t.size = args, 1
	for _, arg := range args {
		t.size += arg.size
	}
	if t.size > maxTermSize {
		return unknownTerm()
	}
	return &t
}

func unknownTerm() *term { return &term{size: 1} }

func elementOf(container *term) *term { return newTerm(term{kind: element}, container) }

// oneOf needs no either for terms that are all equal.
func oneOf(terms []*term) *term {
	var distinct []*term
	for _, t := range terms {
		if !slices.ContainsFunc(distinct, t.equals) {
			distinct = append(distinct, t)
		}
	}
	switch len(distinct) {
	case 0:
		return unknownTerm()
	case 1:
		return distinct[0]
	}
	return newTerm(term{kind: either}, distinct...)
}

func (t *term) equals(other *term) bool {
	return t == other || t.kind != unknown && t.kind == other.kind && t.member == other.member && t.op == other.op &&
		t.value == other.value && t.index == other.index && slices.EqualFunc(t.args, other.args, (*term).equals)
}

// find returns the first term that holds, of t and those within it, or nil.
func (t *term) find(holds func(*term) bool) *term {
	if holds(t) {
		return t
	}
	for _, arg := range t.args {
		if found := arg.find(holds); found != nil {
			return found
		}
	}
	return nil
}

func (t *term) isParameter(index int) bool { return t.kind == parameter && t.index == index }

func (t *term) mentions(index int) bool {
	return t.find(func(t *term) bool { return t.isParameter(index) }) != nil
}

func (t *term) has(kind termKind) bool {
	return t.find(func(t *term) bool { return t.kind == kind }) != nil
}

// offset splits `x + 2` or `x - 2` into x and the signed number. Any other term is itself, with 0.
func (t *term) offset() (base *term, by float64) {
	adds, subtracts := t.op.In(classfile.Iadd, classfile.Dadd) || t.op == classfile.Iinc, t.op.In(classfile.Isub, classfile.Dsub)
	if t.kind != operation || len(t.args) != 2 || !adds && !subtracts {
		return t, 0
	}
	left, right := t.args[0], t.args[1]
	if adds && left.kind == constant {
		left, right = right, left
	}
	number, ok := right.number()
	if !ok {
		return t, 0
	}
	base, by = left.offset()
	if subtracts {
		return base, by - number
	}
	return base, by + number
}

func (t *term) number() (float64, bool) {
	if whole, ok := t.value.(int64); ok {
		return float64(whole), true
	}
	number, ok := t.value.(float64)
	return number, ok
}

// String spells a term much as Java would. It leaves out what it cannot spell, and string constants, which may be secrets.
func (t *term) String() string {
	switch base, by := t.offset(); {
	case by > 0:
		return fmt.Sprint(base, " + ", by)
	case by < 0:
		return fmt.Sprint(base, " - ", -by)
	case t.kind == parameter:
		return fmt.Sprint(t.value)
	case t.kind == constant && t.value == nil:
		return "null"
	case t.kind == field && len(t.args) == 0:
		return short(t.member.Class, t.member.Name)
	case t.kind == field:
		return t.args[0].String() + "." + t.member.Name
	case t.kind == operation && t.op == classfile.Arraylength:
		return t.args[0].String() + ".length"
	case t.kind == call && t.op == classfile.Invokestatic:
		return short(t.member.Class, t.member.Name) + "(" + spelt(t.args) + ")"
	case t.kind == call:
		return t.args[0].String() + "." + t.member.Name + "(" + spelt(t.args[1:]) + ")"
	}
	if number, ok := t.number(); ok {
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	return "..."
}

func spelt(terms []*term) string {
	var texts []string
	for _, t := range terms {
		texts = append(texts, t.String())
	}
	return strings.Join(texts, ", ")
}
