package origin

import (
	"strconv"
	"strings"
	"time"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// dates are the layouts that may stand before a clock. Those that could be day-month or month-day are left out.
var dates = []string{"2006-01-02T", "2006-01-02 ", "", "02-Jan-2006 ", "Jan _2 ", "Jan 2, 2006 ", "01-02 ", "2006/01/02 ", "02.01.2006 ", "02 Jan 2006 ", "Mon Jan _2 "}

// A Time is a moment as a log gives it.
type Time struct {
	time.Time
	Zoned bool // the log gave its zone; otherwise UTC is assumed
}

// certainty ranks a time by how much of it the log gave.
func (t Time) certainty() int {
	switch {
	case t.IsZero():
		return 0
	case t.Year() == 0:
		return 1
	case !t.Zoned:
		return 2
	}
	return 3
}

// bestTime returns the first of the most certain times.
func bestTime(times ...Time) (best Time) {
	for _, t := range times {
		if t.certainty() > best.certainty() {
			best = t
		}
	}
	return best
}

// leadingTime reads the time that s starts with, and returns it with its length, or 0.
func leadingTime(s string) (Time, int) {
	const longestDate = 24
	b := []byte(s[:min(len(s), 64)])
	colon := strings.IndexByte(s[:min(len(s), longestDate)], ':')
	if colon < 1 || colon+5 >= len(b) || b[colon+3] != ':' {
		return Time{}, 0
	}
	clock, end := text.SkipBack(b, colon, text.IsDigit), colon+len(":04:05")
	if end+1 < len(b) && (b[end] == '.' || b[end] == ',') && text.IsDigit(b[end+1]) {
		end = text.Skip(b, end+1, text.IsDigit)
	}
	layout, end := clockLayout(b, end)
	for _, date := range dates {
		if (date == "") != (clock == 0) {
			continue
		}
		if t, err := time.Parse(date+layout, s[:end]); err == nil {
			return Time{t.UTC(), strings.Contains(layout, "Z")}, end
		}
	}
	return Time{}, 0
}

// clockLayout looks at what follows the seconds.
func clockLayout(b []byte, end int) (layout string, length int) {
	rest := b[end:]
	switch offset := text.Skip(rest, min(1, len(rest)), func(c byte) bool { return text.IsDigit(c) || c == ':' }); {
	case text.HasPrefix(rest, "Z"):
		return "15:04:05Z07:00", end + 1
	case text.HasAnyPrefix(rest, " AM", " PM"):
		return "3:04:05 PM", end + len(" PM")
	case text.HasAnyPrefix(rest, "+", "-") && offset >= len("+09:00") && rest[3] == ':':
		return "15:04:05Z07:00", end + len("+09:00")
	case text.HasAnyPrefix(rest, "+", "-") && offset == len("+0900"):
		return "15:04:05Z0700", end + offset
	}
	return "15:04:05", end
}

// ParseTime reads a time field: text, or a count since 1970 whose size tells its unit.
func ParseTime(s string) Time {
	if t, length := leadingTime(s); length > 0 {
		return t
	}
	whole, fraction, _ := strings.Cut(s, ".")
	const secondDigits, nanoDigits = 10, 19
	if len(whole) < secondDigits || len(whole) > nanoDigits || (len(whole)-secondDigits)%3 != 0 {
		return Time{}
	}
	nanoseconds, err := strconv.ParseInt((whole + fraction + "000000000")[:nanoDigits], 10, 64)
	if err != nil {
		return Time{}
	}
	return Time{time.Unix(0, nanoseconds).UTC(), true}
}
