package render

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/render/rendertest"
)

func TestEveryFormatNamesTheFailingTestsAndTheCatcher(t *testing.T) {
	f := rendertest.Ring(rendertest.Frames("app.Order.toString"))
	f.Tests, f.Caught = []string{"app.OrderTest.prints"}, &detect.Frame{Class: "app.Jobs", Method: "runQuietly"}
	for _, format := range Formats() {
		var out strings.Builder
		require.NoError(t, Write(&out, format, rendertest.Report(f), Options{}))
		assert.Contains(t, out.String(), "app.OrderTest.prints", format)
		assert.Contains(t, out.String(), "runQuietly", format)
	}
}
