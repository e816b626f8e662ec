package page

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/net/html"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/render/rendertest"
	"github.com/whyloop/whyloop/internal/render/words"
)

func render(t *testing.T, r *detect.Report) string {
	t.Helper()
	var out strings.Builder
	require.NoError(t, Write(&out, r))
	return out.String()
}

// read parses a document as a browser does. It returns each element with the names of its attributes, and the text.
func read(t *testing.T, document string) (elements []string, text string) {
	t.Helper()
	root, err := html.Parse(strings.NewReader(document))
	require.NoError(t, err)
	for n := range root.Descendants() {
		if n.Type == html.TextNode {
			text += n.Data
			continue
		}
		if n.Data == "code" && slices.Contains(n.Attr, html.Attribute{Key: "class", Val: "literal"}) {
			continue // backticks in advice may mark any text as code
		}
		element := n.Data
		for _, attribute := range n.Attr {
			element += " " + attribute.Key
		}
		elements = append(elements, element)
	}
	return elements, text
}

func TestTextStaysText(t *testing.T) {
	want, _ := read(t, render(t, rendertest.Saturated("harmless")))
	for _, hostile := range rendertest.HostileTexts {
		document := render(t, rendertest.Saturated(hostile))
		got, text := read(t, document)
		assert.Equal(t, want, got, hostile)
		assert.Contains(t, text, words.Clean(hostile))
		assert.Equal(t, -1, strings.IndexFunc(strings.ReplaceAll(document, "\n", ""), words.Unsafe), hostile)
	}
}

func TestAReportNeedsNoOtherFile(t *testing.T) {
	document := render(t, rendertest.Saturated("harmless"))
	assert.NotRegexp(t, `<script|<link|src=|href="[^#]|url\(|@import|style=`, document)
	assert.Contains(t, document, `http-equiv="Content-Security-Policy" content="default-src &#39;none&#39;;`)
}

func TestALongTurnIsFoldedButAllThere(t *testing.T) {
	document := render(t, rendertest.Report(rendertest.Ring(rendertest.Numbered("app.Step%d.run", 603))))
	assert.Equal(t, 6, strings.Count(document, `<a class="node`))
	assert.Equal(t, 603, strings.Count(document, "at app.Step"))
}

func TestEveryShapeHasFiniteCoordinates(t *testing.T) {
	for size := 1; size <= 12; size++ {
		members := rendertest.Numbered("app.C%d.m", size)
		var calls []detect.Call
		for i := range size * size {
			calls = append(calls, detect.Call{Caller: i / size, Callee: i % size, Count: i})
		}
		document := render(t, rendertest.Report(rendertest.Ring(members), rendertest.Graph(members, calls...)))
		assert.NotRegexp(t, `NaN|Inf\b|ZgotmplZ`, document, size)
		assert.Equal(t, min(size*size, 100), strings.Count(document, `<g class="edge">`))
	}
}

func TestFindingsPastTheDrawnOnesKeepTheirFixAndFrames(t *testing.T) {
	var findings []*detect.Finding
	for i := range drawnFindings + 2 {
		findings = append(findings, rendertest.Ring(rendertest.Frames(fmt.Sprintf("app.C%d.m", i))))
	}
	document := render(t, rendertest.Report(findings...))
	assert.Equal(t, drawnFindings, strings.Count(document, `<svg class="picture"`))
	assert.Equal(t, len(findings), strings.Count(document, "Stop it."))
	assert.Equal(t, len(findings), strings.Count(document, "at app.C"))
	assert.Equal(t, 2, strings.Count(document, "Only the first findings of a report have a picture"))
}

func TestAReportWithoutFindingsSaysWhy(t *testing.T) {
	assert.Contains(t, render(t, &detect.Report{}), words.Understood)
	assert.Contains(t, render(t, &detect.Report{Traces: 3}), words.NoFindings(3))
}

func TestTheBarIsToScaleAndShowsASingleFrame(t *testing.T) {
	b := newBar(&detect.Stack{TipDepth: 1, LoopDepth: 900, LeadInDepth: 99}, &detect.Loop{Period: new(300)})
	require.Len(t, b.Segments, 3)
	assert.InDelta(t, thinnestSegment, b.Segments[0].Width, 0.2)
	assert.InDelta(t, 90, b.Segments[1].Width, 3)
	assert.InDelta(t, 100, b.Segments[2].X+b.Segments[2].Width, 0.01)
	assert.Len(t, b.Ticks, 2)
}

func TestWriteReportsAFailedWrite(t *testing.T) {
	full := errors.New("disk full")
	reader, writer := io.Pipe()
	reader.CloseWithError(full)
	assert.ErrorIs(t, Write(writer, &detect.Report{}), full)
}

func get(path string) *httptest.ResponseRecorder {
	response := httptest.NewRecorder()
	Handler().ServeHTTP(response, httptest.NewRequest(http.MethodGet, path, nil))
	return response
}

func TestHandlerServesThePageAndItsFilesAlone(t *testing.T) {
	for path, status := range map[string]int{
		"/":                       http.StatusOK,
		"/assets/main.js":         http.StatusOK,
		"/examples/agent.txt":     http.StatusOK,
		"/assets/":                http.StatusNotFound,
		"/assets/missing.js":      http.StatusNotFound,
		"/templates/finding.html": http.StatusNotFound,
	} {
		response := get(path)
		assert.Equal(t, status, response.Code, path)
		assert.Contains(t, response.Header().Get("Content-Security-Policy"), "default-src 'none'", path)
		assert.NotContains(t, response.Header().Get("Content-Security-Policy"), "unsafe", path)
	}
}

func TestEachExampleShowsAFindingOfItsOwnSort(t *testing.T) {
	detector, err := detect.New()
	require.NoError(t, err)
	topics := map[string]bool{}
	for _, e := range examples {
		report, err := detector.Analyze(bytes.NewReader(get("/examples/" + e.File).Body.Bytes()))
		require.NoError(t, err)
		require.Len(t, report.Findings, 1, e.File)
		topics[words.Topic(&report.Findings[0])] = true
	}
	assert.Len(t, topics, len(examples))
}

func TestCapitalLeavesNamesAlone(t *testing.T) {
	assert.Equal(t, "A hook re-enters itself", capital("a hook re-enters itself"))
	assert.Equal(t, "toString calls itself", capital("toString calls itself"))
	assert.Equal(t, "a.b calls itself", capital("a.b calls itself"))
}

func TestAdviceHasItsCodeMarkedAndNoneGuessed(t *testing.T) {
	f := rendertest.Ring(rendertest.Frames("app.Order.total"))
	f.Cause.Fix = "Write `new Box<>(a, b)`, or raise -Xss."
	assert.Contains(t, render(t, rendertest.Report(f)), `Write <code class="literal">new Box&lt;&gt;(a, b)</code>, or raise -Xss.`)
}

func TestACardTellsItsFileMethodReasonAndProof(t *testing.T) {
	turn := rendertest.Frames("app.Order.total")
	f := rendertest.Ring(turn)
	f.Example.Input, f.Blame, f.Chain = "logs.zip!/shop/app.log", []detect.Blame{{Frame: turn[0]}}, []string{"A", "B"}
	f.Cause.Reason, f.Cause.Basis = detect.ReasonCyclic, []detect.Basis{detect.FromFrames, detect.FromValues}
	f.Proof = &detect.Proof{Text: "Order.parent leads back", Proved: true}

	_, text := read(t, render(t, rendertest.Report(f)))
	for _, want := range []string{
		"from app.log", "It loops; fix in Order.total", "ProofOrder.parent leads back", "ReasonA cycle in the data",
		"Judged from the frames and the values in the live JVM.", "each thrown while building the one before",
	} {
		assert.Contains(t, text, want)
	}
}
