package launch

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const ourNotice = noticeStart + depthOption

func filtered(t *testing.T, own string, writes ...string) string {
	t.Helper()
	var out strings.Builder
	filter := newNoticeFilter(&out, jvmOptions{own: own})
	for _, text := range writes {
		_, err := io.WriteString(filter, text)
		require.NoError(t, err)
	}
	require.NoError(t, filter.Close())
	return out.String()
}

func TestNoticeReadsAsItWouldWithoutUs(t *testing.T) {
	tests := map[string]struct{ own, printed, want string }{
		"ours alone":         {"", ourNotice + "\nhello\n" + ourNotice + "\r\n", "hello\n"},
		"the user's own":     {"-Xss1m", ourNotice + " -Xss1m\n", noticeStart + "-Xss1m\n"},
		"set by a script":    {"", noticeStart + "-Xmx1g\n", noticeStart + "-Xmx1g\n"},
		"added to by script": {"", ourNotice + " -Xmx1g\n", ourNotice + " -Xmx1g\n"},
		"a look-alike":       {"", "Picked up 3 parcels\nPicked", "Picked up 3 parcels\nPicked"},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			for cut := range len(test.printed) {
				assert.Equal(t, test.want, filtered(t, test.own, test.printed[:cut], test.printed[cut:]), "cut at %d", cut)
			}
		})
	}
}

func TestRelayedNoticeIsDropped(t *testing.T) {
	assert.Empty(t, filtered(t, "", "[\x1b[1;31mERROR\x1b[m] "+ourNotice+"\n"))
	assert.Equal(t, "forking... done\n", filtered(t, "", "forking... "+ourNotice+"\ndone\n"))
}

func TestPromptIsNotHeldBack(t *testing.T) {
	var out strings.Builder
	_, err := io.WriteString(newNoticeFilter(&out, jvmOptions{}), "Password: ")
	require.NoError(t, err)
	assert.Equal(t, "Password: ", out.String())
}
