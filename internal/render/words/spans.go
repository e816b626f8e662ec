package words

import "strings"

// A Span is a stretch of advice: prose, or literal code.
type Span struct {
	Text string
	Code bool
}

// Spans splits advice at the backticks around its code. Where they do not pair up around some code,
// they came with a name from the input, and all is prose.
func Spans(advice string) []Span {
	advice = Clean(advice)
	parts := strings.Split(advice, "`")
	var spans []Span
	for i, part := range parts {
		isCode := i%2 == 1
		if isCode && (i == len(parts)-1 || strings.TrimSpace(part) == "") {
			return []Span{{Text: advice}}
		}
		if part != "" {
			spans = append(spans, Span{part, isCode})
		}
	}
	return spans
}
