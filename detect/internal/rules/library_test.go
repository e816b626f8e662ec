package rules

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestLibrary(t *testing.T) {
	c := must(Load())
	for class, want := range map[string]Library{
		"java.util.HashMap":                         {Name: "JDK", Platform: true},
		"javax.servlet.ServletRequestWrapper":       {Name: "Servlet API"},
		"kotlin.SynchronizedLazyImpl":               {Name: "Kotlin", Platform: true},
		"io.opentelemetry.sdk.trace.SdkSpan":        {Name: "OpenTelemetry SDK"},
		"io.opentelemetry.javaagent.tooling.Utils":  {Name: "OpenTelemetry", Agent: true},
		"shop.deps.com.google.gson.Gson":            {Name: "Gson"},
		"shop.shaded.io.netty.channel.Channel":      {Name: "Netty"},
		"shop.libs.gson.Gson":                       {Name: "Gson"},
		"org.springframework.samples.petclinic.Pet": {},
		"shop.gson.MoneyAdapter":                    {},
		"shop.io.netty.Server":                      {},
		"shop.libs.java.Helper":                     {},
		"com.google.Anything":                       {},
		"javafoo.Main":                              {},
		"Main":                                      {},
	} {
		got, ok := c.Library(class)
		assert.Equal(t, want, got, class)
		assert.Equal(t, want.Name != "", ok, class)
	}
}

func TestLibraryTableNamesEachPackageOnceAndNoBareDomain(t *testing.T) {
	seen := map[string]bool{"com": true, "org": true, "io": true, "net": true, "org.apache": true, "com.github": true}
	for line := range strings.Lines(libraryTable) {
		if strings.ContainsAny(line[:1], "#[\n") {
			continue
		}
		_, packages, ok := strings.Cut(line, ": ")
		assert.True(t, ok, line)
		for prefix := range strings.FieldsSeq(packages) {
			assert.False(t, seen[prefix], prefix)
			seen[prefix] = true
		}
	}
}
