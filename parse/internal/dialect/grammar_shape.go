package dialect

import (
	"reflect"
	"strings"
	"unicode/utf8"
)

// A grammar never looks inside a Text, so lines with the same marks in the same order parse alike.
// The shape of a line is the line with a numbered placeholder for each Text. Thousands of frames share a few shapes,
// and so the grammar parses the shape, once, and each line fills in its own texts.

// firstPlaceholder starts Unicode's private area, of which no mark makes use.
const firstPlaceholder = '\ue000'

// appendShape appends the shape of a line, and the texts that its placeholders stand for.
func (m *marks) appendShape(shape []byte, texts []string, line string) (_ []byte, _ []string, ok bool) {
	const maxTokens = 512 // bounds the backtracking on a hostile line
	for range maxTokens {
		if line == "" {
			return shape, texts, true
		}
		kind, length := m.next(line)
		if kind == textToken {
			shape, texts = utf8.AppendRune(shape, firstPlaceholder+rune(len(texts))), append(texts, line[:length])
		} else {
			shape = append(shape, line[:length]...)
		}
		line = line[length:]
	}
	return nil, nil, false
}

// fill copies the syntax tree of a shape, with texts in place of its placeholders.
func fill(to, from reflect.Value, texts []string) {
	switch kind := from.Kind(); {
	case kind == reflect.String:
		to.SetString(filled(from.String(), texts))
	case kind == reflect.Struct:
		for i := range from.NumField() {
			fill(to.Field(i), from.Field(i), texts)
		}
	case from.IsZero():
	case kind == reflect.Pointer:
		to.Set(reflect.New(from.Type().Elem()))
		fill(to.Elem(), from.Elem(), texts)
	case kind == reflect.Slice:
		to.Grow(from.Len())
		to.SetLen(from.Len())
		for i := range from.Len() {
			fill(to.Index(i), from.Index(i), texts)
		}
	default:
		to.Set(from)
	}
}

func filled(captured string, texts []string) string {
	textOf := func(r rune) (string, bool) {
		if i := int(r - firstPlaceholder); i >= 0 && i < len(texts) {
			return texts[i], true
		}
		return "", false
	}
	first, length := utf8.DecodeRuneInString(captured)
	if whole, is := textOf(first); is && length == len(captured) {
		return whole
	}
	var b strings.Builder
	for _, r := range captured {
		if part, is := textOf(r); is {
			b.WriteString(part)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}
