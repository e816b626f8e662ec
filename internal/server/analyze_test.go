package server

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
)

// addFiles takes names and contents in turn.
func addFiles(t *testing.T, create func(name string) (io.Writer, error), files []string) {
	t.Helper()
	for i := 0; i < len(files); i += 2 {
		file, err := create(files[i])
		require.NoError(t, err)
		_, err = io.WriteString(file, files[i+1])
		require.NoError(t, err)
	}
}

func zipped(t *testing.T, files ...string) string {
	t.Helper()
	var out strings.Builder
	archive := zip.NewWriter(&out)
	addFiles(t, archive.Create, files)
	require.NoError(t, archive.Close())
	return out.String()
}

func formOf(t *testing.T, files ...string) (contentType, body string) {
	t.Helper()
	var out strings.Builder
	form := multipart.NewWriter(&out)
	addFiles(t, func(name string) (io.Writer, error) { return form.CreateFormFile("file", name) }, files)
	require.NoError(t, form.Close())
	return form.FormDataContentType(), out.String()
}

func (h *harness) upload(query string, files ...string) *httptest.ResponseRecorder {
	h.t.Helper()
	contentType, body := formOf(h.t, files...)
	return h.post("/v1/analyze"+query, contentType, body)
}

func TestAnalyzeReadsEachFileAndArchiveOfAFormUnderItsName(t *testing.T) {
	h := newHarness(t, Config{})
	const xz = "\xfd7zXZ\x00..."
	files := []string{
		"logs/a.log", overflowOf("Cart"), "b.log.gz", gzipped(overflowOf("Basket")), "", overflowOf("Typed"),
		"c.zip", zipped(t, "d.zip", zipped(t, "e.log", overflowOf("Till"))), "f.xz", xz,
	}
	var report detect.Report
	require.NoError(t, json.Unmarshal(h.upload("", files...).Body.Bytes(), &report))
	var inputs []string
	for _, f := range report.Findings {
		inputs = append(inputs, f.Example.Input)
	}
	assert.ElementsMatch(t, []string{"logs/a.log", "b.log.gz", "-", "c.zip!/d.zip!/e.log"}, inputs)
	require.Len(t, report.Warnings, 1)
	assert.Equal(t, "f.xz", report.Warnings[0].Input)

	one := h.upload("?format=markdown&fingerprint="+report.Findings[2].Fingerprint, files...).Body.String()
	assert.Equal(t, 1, strings.Count(one, "## "))
	assert.Contains(t, one, report.Findings[2].Fingerprint)
	assert.Equal(t, http.StatusBadRequest, h.upload("?fingerprint=0", files...).Code)
	assert.Contains(t, h.upload("", "f.xz", xz).Body.String(), `{"error":"f.xz: this is xz data: unpack it first`)
}

func TestAnalyzeRefusesAFormThatIsCutShortAndABareArchive(t *testing.T) {
	h := newHarness(t, Config{})
	contentType, body := formOf(t, "a.log", overflowOf("Cart"), "b.log", overflowOf("Basket"))
	assert.Equal(t, http.StatusBadRequest, h.post("/v1/analyze", contentType, body[:len(body)-200]).Code)

	bare := h.post("/v1/analyze", "", gzipped(overflowOf("Cart")))
	assert.Equal(t, http.StatusUnsupportedMediaType, bare.Code)
	assert.Contains(t, bare.Body.String(), "curl -F")
}

func TestUploadsPastALimitAreRefusedHoweverTheyArePacked(t *testing.T) {
	usual := uploadLimits
	t.Cleanup(func() { uploadLimits = usual })
	uploadLimits.Unpacked, uploadLimits.Files = 1<<20, 5
	h := newHarness(t, Config{})

	half := strings.Repeat("INFO all is well\n", 40_000)
	large := zipped(t, "a", half, "b", half)
	var many []string
	for i := range 6 {
		many = append(many, fmt.Sprint(i), "text")
	}
	assert.Equal(t, http.StatusOK, h.upload("", "a.gz.gz", gzipped(gzipped(half))).Code)
	for name, files := range map[string][]string{
		"gzip":               {"a.gz", gzipped(half), "b.gz", gzipped(half)},
		"zip":                {"a.zip", large},
		"zip in gzip":        {"a.zip.gz", gzipped(large)},
		"zip without index":  {"a.zip", large[:len(large)-30]},
		"many files":         many,
		"many files in zips": {"a.zip", zipped(t, many...)},
	} {
		response := h.upload("", files...)
		assert.Equal(t, http.StatusRequestEntityTooLarge, response.Code, name)
		assert.Contains(t, response.Body.String(), "the server's limit", name)
	}
}
