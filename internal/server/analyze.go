package server

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"slices"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/input"
)

var uploadLimits = input.Limits{Unpacked: 512 << 20, Files: 10_000, ZstdWindow: maxZstdWindow}

func (s *Server) analyze(w http.ResponseWriter, r *http.Request) error {
	format, err := reportFormat(r)
	if err != nil {
		return err
	}
	return s.withBody(r, func(body []byte, held *claim) error {
		report, err := s.analyzeBody(r, body)
		if err != nil {
			return err
		}
		if wanted := r.URL.Query().Get("fingerprint"); wanted != "" {
			report.Findings = slices.DeleteFunc(report.Findings, func(f detect.Finding) bool { return f.Fingerprint != wanted })
			if len(report.Findings) == 0 {
				return refuse(http.StatusBadRequest, "the input has no finding with the fingerprint %q", wanted)
			}
		}
		return writeReport(w, format, report, held)
	})
}

func (s *Server) analyzeBody(r *http.Request, body []byte) (*detect.Report, error) {
	if len(body) == 0 {
		return nil, refuse(http.StatusBadRequest, "the body is empty: send a stack trace, a thread dump or a log")
	}
	kind, parameters, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	if boundary := parameters["boundary"]; kind == "multipart/form-data" && boundary != "" {
		return s.analyzeForm(r, multipart.NewReader(bytes.NewReader(body), boundary))
	}
	if format := input.Packing(body); format != "" {
		return nil, refuse(http.StatusUnsupportedMediaType, "this is %s data, not text: send it as a file of a form, as curl -F file=@NAME does", format)
	}
	report, err := s.config.Detector.Analyze(bytes.NewReader(body))
	if err != nil {
		return nil, refuse(http.StatusBadRequest, "%v", err)
	}
	return report, nil
}

// analyzeForm warns of each file that cannot be read, and refuses the form only where that leaves nothing.
func (s *Server) analyzeForm(r *http.Request, form *multipart.Reader) (*detect.Report, error) {
	uploads, err := uploadsOf(form)
	if err != nil {
		return nil, err
	}
	reader := input.Reader{Detector: s.config.Detector}
	report, unread, err := reader.ReadUploads(r.Context(), uploads, uploadLimits)
	if err != nil {
		return nil, overLimit(err)
	}
	if len(unread) > 0 && report.Traces == 0 && len(report.Findings) == 0 {
		return nil, refuse(http.StatusBadRequest, "%v", unread[0])
	}
	for _, err := range unread {
		if failure, named := errors.AsType[*input.Error](err); named {
			report.Warnings = append(report.Warnings, detect.Warning{Input: failure.Name, Message: failure.Err.Error()})
		}
	}
	return report, nil
}

func uploadsOf(form *multipart.Reader) ([]input.Upload, error) {
	var uploads []input.Upload
	for int64(len(uploads)) <= uploadLimits.Files { // the one too many makes ReadUploads refuse them
		part, err := form.NextRawPart()
		if err == io.EOF { //nolint:errorlint // a form that is cut short wraps io.EOF
			break
		}
		if err != nil {
			return nil, unreadable(err)
		}
		data, err := io.ReadAll(part)
		if err != nil {
			return nil, unreadable(err)
		}
		// Part.FileName would drop the folder, which tells one app.log from another. The name is only shown.
		_, disposition, _ := mime.ParseMediaType(part.Header.Get("Content-Disposition"))
		uploads = append(uploads, input.Upload{Name: cmp.Or(disposition["filename"], input.Stdin), Data: data})
	}
	return uploads, nil
}

func overLimit(err error) error {
	return refuse(http.StatusRequestEntityTooLarge, "%v, which is the server's limit; the whyloop command has none", err)
}
