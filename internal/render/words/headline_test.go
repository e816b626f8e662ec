package words

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/whyloop/whyloop/detect"
)

func TestAHeadlineNamesTheMethodToFixOnce(t *testing.T) {
	for _, c := range []struct {
		summary    string
		confidence detect.Confidence
		app        bool
		added      string
	}{
		{"Order.get calls itself", detect.High, true, ""},
		{"BackOrder.getAll loops", detect.High, true, "; fix in Order.get"},
		{"it may loop", detect.Low, true, "; look at Order.get"},
		{"a library loops", detect.High, false, "; look at Order.get"},
	} {
		f := &detect.Finding{
			Kind:  detect.Overflow,
			Cause: &detect.Cause{Summary: c.summary, Confidence: c.confidence},
			Blame: []detect.Blame{{Frame: detect.Frame{Class: "shop.Order", Method: "get", App: c.app}}},
		}
		f.Example.Thread = "main"
		assert.Equal(t, "StackOverflowError: "+c.summary+c.added, Title(f))
		assert.Equal(t, `StackOverflowError in thread "main": `+c.summary+c.added, Headline(f))
	}
}
