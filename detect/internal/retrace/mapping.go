// Package retrace gives frames their original names, from a ProGuard or R8 mapping file.
package retrace

import (
	"errors"
	"fmt"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A Mapping is a mapping file. It is safe for concurrent use.
type Mapping struct {
	id         string
	byNewName  map[string]*class
	byOriginal map[string]*class
}

// Mapping files run to millions of rows, so a class's rows are parsed when a frame first needs them.
type class struct {
	original string
	members  func() members
}

// Read indexes a mapping file.
func Read(data []byte) (*Mapping, error) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, fmt.Errorf("decode: %w", err)
	}
	text := string(decoded)
	m := &Mapping{byNewName: make(map[string]*class), byOriginal: make(map[string]*class)}
	var open *class
	start, offset, number := 0, 0, 0
	finish := func() {
		if body := text[start:offset]; open != nil {
			open.members = sync.OnceValue(func() members { return readMembers(body) })
		}
	}
	for line := range strings.Lines(text) {
		number++
		row := strings.TrimSpace(line)
		original, renamed, isMapping := strings.Cut(row, " -> ")
		switch {
		case strings.HasPrefix(row, "# pg_map_id:"):
			m.id = strings.TrimSpace(strings.TrimPrefix(row, "# pg_map_id:"))
		case row == "" || row[0] == '#':
		case !isMapping || open == nil && !strings.HasSuffix(row, ":"):
			return nil, fmt.Errorf(`line %d: expected a row such as "com.shop.Order -> a.b:"`, number)
		case strings.HasSuffix(row, ":"):
			finish()
			open, start = &class{original: original}, offset+len(line)
			m.byNewName[strings.TrimSuffix(renamed, ":")], m.byOriginal[original] = open, open
		}
		offset += len(line)
	}
	finish()
	if open == nil {
		return nil, errors.New("no class is mapped in it")
	}
	return m, nil
}
