package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// A tx is a transaction. After its first failure it does nothing more, and is rolled back.
type tx struct {
	*Store
	now    time.Time
	err    error
	alerts bool // it has put some in the outbox
}

func (s *Store) update(work func(*tx)) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.transact("BEGIN IMMEDIATE", work)
}

func (s *Store) view(work func(*tx)) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.transact("BEGIN", work)
}

func (s *Store) transact(begin string, work func(*tx)) error {
	t := &tx{Store: s, now: time.Now()}
	t.exec(begin)
	work(t)
	t.exec("COMMIT")
	if t.err != nil {
		_, _ = s.conn.ExecContext(context.Background(), "ROLLBACK") // fails where SQLite has rolled back already
		return s.explain(t.err)
	}
	if t.alerts {
		s.wakeTargets()
	}
	return nil
}

// prepared keeps each statement, so no query may hold a value in its text.
func (t *tx) prepared(query string) *sql.Stmt {
	statement, known := t.statements[query]
	if !known && t.err == nil {
		if statement, t.err = t.conn.PrepareContext(context.Background(), query); t.err == nil {
			t.statements[query] = statement
		}
	}
	return statement
}

// exec returns the number of rows changed.
func (t *tx) exec(query string, args ...any) int64 {
	statement := t.prepared(query)
	if t.err != nil {
		return 0
	}
	result, err := statement.Exec(args...)
	if t.err = err; err != nil {
		return 0
	}
	changed, _ := result.RowsAffected() // the driver always knows
	return changed
}

// A cursor is a query that has not run yet.
type cursor struct {
	*tx
	text string
	args []any
}

func (t *tx) query(text string, args ...any) cursor { return cursor{t, text, args} }

// each scans every row into the columns, and then calls row, which must run no statement.
func (c cursor) each(row func(), columns ...any) {
	statement := c.prepared(c.text)
	if c.err != nil {
		return
	}
	rows, err := statement.Query(c.args...)
	if c.err = err; err != nil {
		return
	}
	for err == nil && rows.Next() {
		if err = rows.Scan(columns...); err == nil {
			row()
		}
	}
	c.err = errors.Join(c.err, err, rows.Err(), rows.Close())
}

// scan reads a query of at most one row, and reports whether there was one.
func (c cursor) scan(columns ...any) (found bool) {
	c.each(func() { found = true }, columns...)
	return found
}

// column reads a query of one column.
func column[T any](c cursor) []T {
	var value T
	values := []T{}
	c.each(func() { values = append(values, value) }, &value)
	return values
}

// Times are stored as microseconds since 1970.
func stamp(t time.Time) int64 { return t.UnixMicro() }

func timeAt(stamp int64) time.Time { return time.UnixMicro(stamp).UTC() }

// hourOf numbers the hours since 1970.
func hourOf(t time.Time) int64 { return t.Unix() / 3600 }
