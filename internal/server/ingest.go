package server

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/go-faster/jx"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/whyloop/whyloop/parse"
)

func (s *Server) ingest(w http.ResponseWriter, r *http.Request) error {
	if strings.Contains(mediaType(r), "msgpack") {
		return refuse(http.StatusUnsupportedMediaType, "MessagePack is not understood: set the sender's format to json")
	}
	return s.withBody(r, func(body []byte, held *claim) error {
		records, err := readIngest(r, body)
		if err != nil {
			return err
		}
		if err := s.count(records, held); err != nil {
			return err
		}
		writeJSON(w, http.StatusOK, map[string]int{"records": records.records})
		return nil
	})
}

// count returns nil once the records are in the store.
func (s *Server) count(records *batch, held *claim) error {
	if err := s.config.Store.Failure(); err != nil {
		return refuse(http.StatusServiceUnavailable, "nothing was counted: %v", err)
	}
	if !s.sources.add(records) {
		return refuse(http.StatusServiceUnavailable, "the server is stopping; nothing was counted")
	}
	held.releaseWorker() // the requests that wait for the store together share one transaction
	if err := s.config.Store.Flush(); err != nil {
		return refuse(http.StatusServiceUnavailable, "the records were read, but are not safe yet: %v", err)
	}
	s.meters.records.Add(records.records)
	return nil
}

// readIngest takes JSON records, whatever the Content-Type, since curl's is wrong by default.
// Anything else is text, unless it was declared to be JSON.
func readIngest(r *http.Request, body []byte) (*batch, error) {
	if err := refusePacked(body); err != nil {
		return nil, err
	}
	body, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), body)
	if err != nil {
		return nil, unreadable(err)
	}
	records := newBatch(r, len(body))
	err = readRecords(records, body)
	if _, refused := errors.AsType[*refusal](err); refused || err == nil {
		return records, err
	}
	if strings.Contains(mediaType(r), "json") {
		return nil, refuse(http.StatusBadRequest, "record %d is not valid JSON, so nothing was counted: %v", records.records+1, err)
	}
	records = newBatch(r, len(body)+1)
	return records, records.add(&parse.Record{Text: body}, "")
}

// readRecords reads arrays of records, and records that follow each other with or without line breaks.
func readRecords(records *batch, body []byte) error {
	var run frameRun
	one := func(d *jx.Decoder) error {
		if next := d.Next(); next != jx.Object && next != jx.String {
			return errors.New("want an object or a string")
		}
		encoded, err := d.Raw()
		if err != nil {
			return err
		}
		return records.add(run.read(encoded), "")
	}
	d := jx.DecodeBytes(body)
	for d.Next() != jx.Invalid {
		var err error
		if d.Next() == jx.Array {
			err = d.Arr(one)
		} else {
			err = one(d)
		}
		if err != nil {
			return err
		}
	}
	if err := d.Skip(); !errors.Is(err, io.EOF) {
		return fmt.Errorf("want an object: %w", err)
	}
	return nil
}
