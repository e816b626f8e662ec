package rules

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect/internal/call"
)

func TestPatterns(t *testing.T) {
	c := must(Load())
	for _, tc := range []struct {
		pattern, frame string
		want           bool
	}{
		{"gson.Gson.toJson", "com.google.gson.Gson.toJson", true},
		{"gson.Gson.toJson", "com.google.gson.Gson.toJsonTree", false},
		{"gson.Gson.toJson", "shop.mygson.Gson.toJson", false},
		{"com.google.gson.*.write", "shop.shaded.com.google.gson.internal.Streams.write", true},
		{"jackson.BeanSerializer.serialize", "BeanSerializer.serialize", true},
		{"slf4j.Logger.info", "Logger.info", false},
		{"jackson.*.serialize", "InvoiceSerializer.serialize", false},
		{"{Read,Write}Lock*.{try*,lock}", "shop.WriteLock$1.tryLock", true},
		{"{Read,Write}Lock*.{try*,lock}", "shop.WriteLock.unlock", false},
		{"A.x | B.y", "shop.B.y", true},
		{"app", "shop.Cart.total", true},
		{"app", "shop.Cart$$SpringCGLIB$$0.total", false},
		{"app", "shop.Cart$$anonfun$1.apply", true},
		{"app:*.toString", "java.util.AbstractMap.toString", false},
		{"app:*.toString(*.kt)", "shop.Cart.toString(Cart.kt)", true},
		{"app:*.toString(*.kt)", "shop.Cart.toString(Cart.java)", false},
		{"platform", "java.util.AbstractMap.toString", true},
		{"platform", "org.slf4j.Logger.info", false},
	} {
		set, err := parseFrameSet(tc.pattern)
		require.NoError(t, err)
		assert.Equal(t, tc.want, set.matches(c.calls(tc.frame)[0]), "%s on %s", tc.pattern, tc.frame)
	}
}

func TestJDKPatternsFitKnownClassesWithoutPackages(t *testing.T) {
	set := must(parseFrameSet("java.util.Arrays.*"))
	assert.True(t, set.matches(call.Call{Class: "Arrays", Method: "hashCode", Owner: call.Platform}))
	assert.False(t, set.matches(call.Call{Class: "Arrays", Method: "hashCode", Owner: call.App}))
}

func TestTemplates(t *testing.T) {
	values := map[string]string{"blame": "Cart.total"}
	for text, want := range map[string]string{
		"Open {blame}.":                        "Open Cart.total.",
		"Open {caller}.":                       "Open the caller.",
		"Open {caller|the job}.":               "Open the job.",
		"Stop[[ in {caller}]].":                "Stop.",
		"Stop[[ in {caller}| in {blame}| it]]": "Stop in Cart.total",
		"Keep ${port}, {} and {A} in {blame}":  "Keep ${port}, {} and {A} in Cart.total",
	} {
		assert.Equal(t, want, must(parseTemplate(text)).fill(values))
	}
}

func TestTheBackReferenceIsTheSingularProperty(t *testing.T) {
	assert.Equal(t, "Line.invoice", BackReference([]string{"Line.invoice", "Invoice.lines"}))
	assert.Equal(t, "Passport.holder", BackReference([]string{"Person.passport", "Passport.holder"}))
	assert.Equal(t, "Role.users", BackReference([]string{"User.roles", "Role.users"}))
}
