package render

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/render/rendertest"
)

func TestEveryFormatCallsOnlyWhatIsProvedAProof(t *testing.T) {
	const text = "the same Order comes back"
	for _, format := range []string{"text", "markdown", "github", "html"} {
		for label, proved := range map[string]bool{"proof": true, "observed": false} {
			f := rendertest.Ring(rendertest.Frames("app.Order.toString"))
			f.Proof = &detect.Proof{Text: text, Proved: proved}
			var out strings.Builder
			require.NoError(t, Write(&out, format, rendertest.Report(f), Options{}))
			assert.Regexp(t, `(?i)`+label+`.{1,12}`+text, out.String(), format)
		}
	}
}
