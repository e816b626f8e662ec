// Package store keeps findings, their statuses and their alerts in SQLite, in a file or in memory.
//
// A bug is a fingerprint and a site. A sighting is a bug in one service: it has the counts and the status,
// and is what alerts are about. Counts and the alerts that they cause are written in one transaction,
// so that a crash can neither lose an alert nor send one that was delivered.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"sync"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// Options say where a Store is, and whom its bugs are alerted to.
type Options struct {
	Path    string // "" for memory
	Service string // of the traces that name none
	Alerts  Policy
}

// A Store is safe for concurrent use. Several processes of one machine may have its file open.
type Store struct {
	codec
	options Options
	wake    map[string]chan struct{} // by target

	queueMu sync.Mutex
	queue   []write // not yet committed, in order

	mu         sync.Mutex // held for each transaction
	db         *sql.DB
	conn       *sql.Conn
	statements map[string]*sql.Stmt
	failure    error // of the last Flush
	pruned     time.Time
	added      int // sightings and requests, since pruned
}

// A write is a part of a transaction. It runs again if that fails.
type write func(*tx)

// Open opens a store, creates it if there is none, and brings its schema up to date.
func Open(options Options) (*Store, error) {
	s := &Store{codec: newCodec(), options: options, wake: map[string]chan struct{}{}, statements: map[string]*sql.Stmt{}}
	for _, target := range options.Alerts.Targets {
		s.wake[target] = make(chan struct{}, 1)
	}
	if err := s.connect(); err != nil {
		return nil, err
	}
	err := s.migrate()
	if err == nil {
		err = s.update(func(t *tx) {
			t.resumeAlerts()
			t.prune()
		})
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func (s *Store) connect() error {
	name, err := dataSource(s.options.Path)
	if err != nil {
		return err
	}
	if s.db, err = sql.Open("sqlite", name); err != nil {
		return s.explain(err)
	}
	if s.conn, err = s.db.Conn(context.Background()); err != nil {
		return errors.Join(s.explain(err), s.db.Close())
	}
	return nil
}

// dataSource makes the file, where there is none, readable by its owner alone: it quotes log messages.
func dataSource(path string) (string, error) {
	if path == "" {
		return ":memory:", nil
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return "", err
	}
	absolute, err := filepath.Abs(path)
	return "file:" + url.PathEscape(filepath.ToSlash(absolute)), errors.Join(err, file.Close())
}

// Durable reports whether the store outlives the process.
func (s *Store) Durable() bool { return s.options.Path != "" }

func (s *Store) enqueue(w write) {
	s.queueMu.Lock()
	defer s.queueMu.Unlock()
	s.queue = append(s.queue, w)
}

// Flush commits all that feeds have been given. What it cannot commit waits for the next call.
// Callers that come together share one transaction.
func (s *Store) Flush() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.queueMu.Lock()
	writes := s.queue
	s.queue = nil
	s.queueMu.Unlock()
	if len(writes) == 0 {
		return nil
	}
	s.failure = s.transact("BEGIN IMMEDIATE", func(t *tx) {
		for _, w := range writes {
			w(t)
		}
		if s.added >= pruneAfter || t.now.Sub(s.pruned) >= time.Hour {
			t.prune()
		}
	})
	if s.failure != nil {
		s.queueMu.Lock()
		s.queue = append(writes, s.queue...)
		s.queueMu.Unlock()
	}
	return s.failure
}

// Failure returns why the store cannot be written to, or nil.
func (s *Store) Failure() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.failure
}

// Close commits what is left, and closes the file.
func (s *Store) Close() error {
	failures := []error{s.Flush()}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, statement := range s.statements {
		failures = append(failures, statement.Close())
	}
	return errors.Join(append(failures, s.conn.Close(), s.db.Close())...)
}

// explain words the failures that a user can mend.
func (s *Store) explain(err error) error {
	if err == nil {
		return nil
	}
	name := s.options.Path
	if name == "" {
		name = "the store in memory"
	}
	if failure, is := errors.AsType[*sqlite.Error](err); is {
		const primaryCode = 0xff
		switch failure.Code() & primaryCode {
		case sqlite3.SQLITE_FULL:
			return fmt.Errorf("%s cannot grow, as its disk is full: free some space", name)
		case sqlite3.SQLITE_IOERR:
			return fmt.Errorf("%s cannot be written; its disk may be full, or over a quota: %w", name, err)
		case sqlite3.SQLITE_NOTADB:
			return fmt.Errorf("%s %w", name, errForeign)
		case sqlite3.SQLITE_CORRUPT:
			return fmt.Errorf("%s is damaged: restore it from a backup, or move it away to start afresh", name)
		case sqlite3.SQLITE_BUSY:
			return fmt.Errorf("%s is locked by another process", name)
		}
	}
	return fmt.Errorf("%s: %w", name, err)
}
