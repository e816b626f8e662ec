package prefix

import "github.com/whyloop/whyloop/parse/internal/text"

// StartsWithTime is the cheap and usual case of IsLogged.
func StartsWithTime(body []byte) bool {
	body = text.TrimLeft(body)
	isClock := func(b []byte) bool {
		return b[2] == ':' && text.IsDigit(b[1]) && text.IsDigit(b[3]) && text.IsDigit(b[4])
	}
	return len(body) > len("2006-01-02 15:04") && text.IsDigit(body[0]) && (isClock(body) || isClock(body[len("2006-01-02 "):]))
}

// IsLogged reports whether a line starts as a logger's lines do, with a time or a level.
func IsLogged(body []byte) bool {
	if StartsWithTime(body) {
		return true
	}
	head := text.Head(body, 60)
	for i := 2; i+2 < len(head); i++ {
		if head[i] == ':' && text.IsDigit(head[i-1]) && text.IsDigit(head[i+1]) && text.IsDigit(head[i+2]) {
			return true
		}
	}
	start, end := nextWord(head, 0)
	return IsLevel(head[start:end])
}

// IsLevel reports whether a word is a log level.
func IsLevel(word []byte) bool {
	switch string(word) {
	case "TRACE", "DEBUG", "INFO", "WARN", "WARNING", "ERROR", "SEVERE", "FATAL", "FINE", "FINER", "FINEST", "CONFIG":
		return true
	}
	return false
}
