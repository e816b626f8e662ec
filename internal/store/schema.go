package store

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
)

// applicationID marks a file as ours. It spells "whyl".
const applicationID = 0x7768796c

// The schema's version is the number of these that have run. One that was released never changes.
//
//go:embed migrations/*.sql
var migrations embed.FS

var errForeign = errors.New("is not a whyloop store, and was left as it is: name another file")

// migrate changes nothing in a file until it is known to be ours, or empty.
func (s *Store) migrate() error {
	steps, err := fs.Glob(migrations, "migrations/*.sql")
	if err != nil {
		return err
	}
	if err := s.script("PRAGMA busy_timeout = 10000"); err != nil {
		return err
	}
	var id, version, tables int
	const identify = `SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version`
	if err := s.view(func(t *tx) { t.query(identify).scan(&id, &version, &tables) }); err != nil {
		return err
	}
	switch {
	case id != applicationID && (id != 0 || version != 0 || tables != 0):
		return fmt.Errorf("%s %w", s.options.Path, errForeign)
	case version > len(steps):
		return fmt.Errorf("%s was written by a newer whyloop (store version %d; this one reads up to %d): upgrade whyloop", s.options.Path, version, len(steps))
	}
	// A commit that has reached the log survives the process. Only a power cut can undo the last few.
	const settings = `PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 8388608;
		PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY`
	if err := s.script(settings); err != nil || version == len(steps) {
		return err
	}
	return s.update(func(t *tx) {
		t.query(identify).scan(&id, &version, &tables) // another process may have been first
		for ; version < len(steps) && t.err == nil; version++ {
			step, _ := migrations.ReadFile(steps[version]) // just listed
			mark := fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d;", applicationID, version+1)
			_, t.err = t.conn.ExecContext(context.Background(), string(step)+mark)
		}
	})
}

func (s *Store) script(statements string) error {
	_, err := s.conn.ExecContext(context.Background(), statements)
	return s.explain(err)
}
