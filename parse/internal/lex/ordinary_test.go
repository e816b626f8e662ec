package lex

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOnlyAnUnwantedTraceThatSurelyEndsIsUnmarked(t *testing.T) {
	const (
		logged = "2025-03-01T10:00:00.000Z INFO  [exec-1] com.shop.Api : order 7 accepted in 7 ms\n"
		frame  = "\tat com.shop.Order.total(Order.java:77) ~[shop.jar:1.2]\n"
		thrown = "java.io.IOException: closed\n" + frame + frame
		caused = thrown + "Caused by: java.lang.NullPointerException: no <cart>\n" + frame + "\t... 2 more\n"
	)
	for name, c := range map[string]struct {
		trace string
		lines int
	}{
		"alone":                 {thrown, 3},
		"with a cause":          {caused, 6},
		"above a blank line":    {thrown + "\n", 3},
		"wanted":                {"java.io.IOException: wanted\n" + frame, 0},
		"with a wanted cause":   {thrown + "Caused by: java.io.IOException: wanted\n" + frame, 0},
		"with a gap":            {thrown + "\t... 2 more\n", 0},
		"with a longer message": {"java.io.IOException: closed\nby the peer\n" + frame, 0},
		"above a cut frame":     {thrown + "\tat com.shop.Order.java:77\n", 0},
		"interrupted":           {thrown + logged + frame, 0},
	} {
		for _, before := range []string{"", "[pod/shop-1/app] "} {
			log := strings.Repeat(logged, 20) + c.trace + strings.Repeat(logged, 80)
			b := Block{Wants: func(_, message string, _ int) bool { return message == "wanted" }}
			b.Lex([]byte(before+strings.ReplaceAll(log, "\n", "\n"+before)), true)
			lines := 0
			for _, trace := range b.Ordinary {
				lines += len(trace)
			}
			assert.Equal(t, c.lines, lines, "%s, behind %q", name, before)
		}
	}
}
