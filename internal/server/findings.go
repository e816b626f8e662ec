package server

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/render"
	"github.com/whyloop/whyloop/internal/store"
)

const (
	maxFindings = 10_000 // in one report
	pageSize    = 50     // bugs, unless a limit is given
	maxPageSize = 500
	maxStatus   = 4 << 10 // bytes of a request that sets a status
)

func (s *Server) findings(w http.ResponseWriter, r *http.Request) error {
	format, err := reportFormat(r)
	if err != nil {
		return err
	}
	query, err := queryOf(r, maxFindings, maxFindings)
	if err != nil {
		return err
	}
	return s.withWorker(r, func(held *claim) error {
		found, err := s.config.Store.PackedFindings(query)
		if err != nil {
			return err
		}
		if query.Limit == maxFindings && query.Offset == 0 { // the caller does not page, so the rest must show somewhere
			found.Ungrouped += found.Rest
		}
		w.Header().Set("X-Total-Count", strconv.Itoa(found.Total))
		held.releaseWorker()
		if format == "json" {
			return s.streamFindings(w, found, held)
		}
		if err := held.need(int64(found.Packed + found.Unpacked)); err != nil {
			return err
		}
		if err := found.Unpack(); err != nil {
			return err
		}
		return writeReport(w, format, found.Report, held)
	})
}

// streamFindings holds one finding at a time, so the size of the report does not matter.
func (s *Server) streamFindings(w http.ResponseWriter, found *store.Result, held *claim) error {
	if err := held.need(int64(found.Packed)); err != nil {
		return err
	}
	w.Header().Set("Content-Type", reportTypes["json"])
	if err := render.WriteJSON(w, found.Report, found.Each); err != nil {
		if held.ctx.Err() == nil { // or else the client has gone
			fmt.Fprintf(s.config.Log, "whyloop: a report was broken off: %v\n", err)
		}
		panic(http.ErrAbortHandler) // it is too late for a status, and a part must not pass for the whole
	}
	return nil
}

func (s *Server) bugs(w http.ResponseWriter, r *http.Request) error {
	query, err := queryOf(r, pageSize, maxPageSize)
	if err != nil {
		return err
	}
	query.Order = cmp.Or(query.Order, "newest")
	return s.withWorker(r, func(held *claim) error {
		list, err := s.config.Store.List(query)
		if err != nil {
			return err
		}
		held.releaseWorker()
		writeJSON(w, http.StatusOK, list)
		return nil
	})
}

func (s *Server) finding(w http.ResponseWriter, r *http.Request) error {
	format, err := reportFormat(r)
	if err != nil {
		return err
	}
	query, err := queryOf(r, 1, 1)
	if err != nil {
		return err
	}
	return s.withWorker(r, func(held *claim) error { return s.writeFinding(w, format, query.Scope, held) })
}

// writeFinding answers in JSON with the finding itself, its rows of the list, and a sample.
func (s *Server) writeFinding(w http.ResponseWriter, format string, scope store.Scope, held *claim) error {
	found, err := s.config.Store.Findings(store.Query{Scope: scope, Limit: 1})
	switch {
	case err != nil:
		return err
	case len(found.Findings) == 0:
		return unknownBug()
	case format != "json":
		report := detect.NewReport()
		report.Findings, report.Traces = found.Findings, found.Findings[0].Count
		return writeReport(w, format, report, held)
	}
	list, listErr := s.config.Store.List(store.Query{Scope: scope, Order: "count", Limit: maxPageSize})
	sample, sampleErr := s.config.Store.Sample(scope)
	if err := cmp.Or(listErr, sampleErr); err != nil {
		return err
	}
	held.releaseWorker()
	writeJSON(w, http.StatusOK, struct {
		detect.Finding
		Bugs   []store.Bug `json:"bugs"`
		Sample string      `json:"sample"`
	}{found.Findings[0], list.Bugs, sample})
	return nil
}

func (s *Server) setStatus(w http.ResponseWriter, r *http.Request) error {
	query, err := queryOf(r, 1, 1)
	if err != nil {
		return err
	}
	if r.ContentLength > maxStatus {
		return refuse(http.StatusRequestEntityTooLarge, "the body is over the limit of %d bytes", maxStatus)
	}
	return s.withBody(r, func(body []byte, held *claim) error {
		wish, err := readStatus(body)
		if err != nil {
			return err
		}
		scope := query.Scope
		scope.Site, scope.Service = cmp.Or(wish.Site, scope.Site), cmp.Or(wish.Service, scope.Service)
		err = s.config.Store.SetStatus(scope, wish.Status)
		if errors.Is(err, store.ErrUnknownBug) {
			return unknownBug()
		} else if err != nil {
			return refuse(http.StatusServiceUnavailable, "the status was not changed: %v", err)
		}
		return s.writeFinding(w, "json", scope, held)
	})
}

type statusWish struct {
	Status  store.Status `json:"status"`
	Site    *string      `json:"site"`
	Service *string      `json:"service"`
}

// readStatus refuses a field that it does not know: with "service" misspelt, every service would be muted.
func readStatus(body []byte) (wish statusWish, err error) {
	decoder := json.NewDecoder(io.LimitReader(bytes.NewReader(body), maxStatus))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&wish); err != nil {
		return wish, refuse(http.StatusBadRequest, `want a body such as {"status": "muted"}, with "site" and "service" if you like: %v`, err)
	}
	if !slices.Contains(store.Statuses, wish.Status) {
		return wish, unknownStatus(string(wish.Status))
	}
	return wish, nil
}

func unknownBug() error {
	return refuse(http.StatusNotFound, "the server has no such bug; /v1/findings lists those that it has")
}
