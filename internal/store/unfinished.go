package store

// SetUnfinished queues the news that a source has stopped inside a trace, or gone on.
func (s *Store) SetUnfinished(source string, unfinished bool) {
	s.enqueue(func(t *tx) {
		if unfinished {
			t.added += int(t.exec(`INSERT OR IGNORE INTO unfinished (hash) VALUES (?)`, hashOf(source)))
		} else {
			t.exec(`DELETE FROM unfinished WHERE hash = ?`, hashOf(source))
		}
	})
}

// Unfinished reports whether a source stopped inside a trace, whose first part has been counted.
func (s *Store) Unfinished(source string) (unfinished bool, err error) {
	err = s.view(func(t *tx) {
		unfinished = t.query(`SELECT 1 FROM unfinished WHERE hash = ?`, hashOf(source)).scan(new(int))
	})
	return unfinished, err
}
