package classfile

import (
	"bytes"
	"fmt"
	"math"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// The tags of the constant pool.
const (
	tagUtf8            = 1
	tagInteger         = 3
	tagFloat           = 4
	tagLong            = 5
	tagDouble          = 6
	tagClass           = 7
	tagString          = 8
	tagField           = 9
	tagMethod          = 10
	tagInterfaceMethod = 11
	tagNameAndType     = 12
	tagMethodHandle    = 15
	tagMethodType      = 16
	tagDynamic         = 17
	tagInvokeDynamic   = 18
	tagModule          = 19
	tagPackage         = 20
)

// A Pool is a class's constants. An index that holds something else than what is asked for gives a zero value.
type Pool struct {
	entries    []entry
	bootstraps []bootstrap
}

type entry struct {
	tag           int
	first, second int // indexes, or a method handle's kind and index
	bits          uint64
	text          string
}

type bootstrap struct {
	handle    int
	arguments []int
}

// A ClassLiteral is a constant such as String.class.
type ClassLiteral string

// A Handle is a constant that refers to a field or a method.
type Handle struct{ Member }

// A CallSite is what an invokedynamic links to. Bootstrap and Arguments are empty in a pool from ParsePool.
type CallSite struct {
	Name, Descriptor string
	Bootstrap        Member
	Arguments        []any // as Constant returns them
}

// ParsePool reads a constant pool on its own, as a debugger gets it. count is one more than its last index.
func ParsePool(count int, data []byte) (*Pool, error) {
	in := &cursor{rest: data}
	pool := readPool(in, count)
	return pool, in.err
}

func readPool(in *cursor, count int) *Pool {
	entries := make([]entry, in.fitting(count-1, 3)+1)
	for i := 1; i < len(entries) && in.err == nil; i++ {
		e := &entries[i]
		e.tag = in.u1()
		switch e.tag {
		case tagUtf8:
			e.text = modifiedUTF8(in.take(uint32(in.u2())))
		case tagInteger, tagFloat:
			e.bits = uint64(in.u4())
		case tagLong, tagDouble:
			e.bits = in.u8()
			i++ // these take two indexes
		case tagClass, tagString, tagMethodType, tagModule, tagPackage:
			e.first = in.u2()
		case tagField, tagMethod, tagInterfaceMethod, tagNameAndType, tagDynamic, tagInvokeDynamic:
			e.first, e.second = in.u2(), in.u2()
		case tagMethodHandle:
			e.first, e.second = in.u1(), in.u2()
		default:
			in.fail(fmt.Errorf("constant %d has the unknown tag %d", i, e.tag))
		}
	}
	return &Pool{entries: entries}
}

// modifiedUTF8 decodes the JVM's encoding, in which NUL takes two bytes and each half of a surrogate pair three.
func modifiedUTF8(data []byte) string {
	if utf8.Valid(data) {
		return string(data)
	}
	var units []uint16
	for data = bytes.ReplaceAll(data, []byte{0xC0, 0x80}, []byte{0}); len(data) > 0; {
		r, size := utf8.DecodeRune(data)
		if len(data) >= 3 && data[0] == 0xED {
			r, size = 0xD000|rune(data[1]&0x3F)<<6|rune(data[2]&0x3F), 3
		}
		units, data = append(units, uint16(r)), data[size:]
	}
	return string(utf16.Decode(units))
}

func (p *Pool) at(index int, tags ...int) entry {
	for _, tag := range tags {
		if index >= 0 && index < len(p.entries) && p.entries[index].tag == tag {
			return p.entries[index]
		}
	}
	return entry{}
}

func (p *Pool) text(index int) string { return p.at(index, tagUtf8).text }

// Class returns the name of a class, or the descriptor of an array class.
func (p *Pool) Class(index int) string {
	return strings.ReplaceAll(p.text(p.at(index, tagClass).first), "/", ".")
}

// Member returns the field or method that an instruction refers to.
func (p *Pool) Member(index int) Member {
	ref := p.at(index, tagField, tagMethod, tagInterfaceMethod)
	both := p.at(ref.second, tagNameAndType)
	return Member{Class: p.Class(ref.first), Name: p.text(both.first), Descriptor: p.text(both.second)}
}

// Constant returns an int64, float64, string, ClassLiteral or Handle, or nil for any other constant.
func (p *Pool) Constant(index int) any {
	switch e := p.at(index, tagInteger, tagLong, tagFloat, tagDouble, tagString, tagClass, tagMethodHandle); e.tag {
	case tagInteger:
		return int64(int32(e.bits))
	case tagLong:
		return int64(e.bits)
	case tagFloat:
		return float64(math.Float32frombits(uint32(e.bits)))
	case tagDouble:
		return math.Float64frombits(e.bits)
	case tagString:
		return p.text(e.first)
	case tagClass:
		return ClassLiteral(p.Class(index))
	case tagMethodHandle:
		return Handle{p.Member(e.second)}
	}
	return nil
}

// CallSite returns the operand of an invokedynamic.
func (p *Pool) CallSite(index int) CallSite {
	e := p.at(index, tagInvokeDynamic)
	both := p.at(e.second, tagNameAndType)
	site := CallSite{Name: p.text(both.first), Descriptor: p.text(both.second)}
	if e.tag != 0 && e.first < len(p.bootstraps) {
		method := p.bootstraps[e.first]
		site.Bootstrap = p.Member(p.at(method.handle, tagMethodHandle).second)
		for _, argument := range method.arguments {
			site.Arguments = append(site.Arguments, p.Constant(argument))
		}
	}
	return site
}
