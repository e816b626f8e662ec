package input

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Stdin is the name of standard input.
const Stdin = "-"

// A Source is a file, a pipe or standard input.
type Source struct {
	Name string
	Size int64 // in bytes; -1 for what has no size, such as a pipe
	Err  error // why it cannot be read, where that is known already

	InDirectory bool // it was not named, but found in a directory that was
}

// List turns command-line arguments into sources. A directory gives its files at any depth, in the order of their names.
func List(names []string) []Source {
	var sources []Source
	for i, name := range names {
		if name == Stdin {
			if slices.Index(names, Stdin) == i { // two readers would share its lines out between them
				sources = append(sources, Source{Name: Stdin, Size: -1})
			}
			continue
		}
		switch info, err := os.Stat(name); {
		case err != nil:
			sources = append(sources, Source{Name: name, Err: err})
		case info.IsDir():
			sources = append(sources, filesUnder(name)...)
		case info.Mode().IsRegular():
			sources = append(sources, Source{Name: name, Size: info.Size()})
		default:
			sources = append(sources, Source{Name: name, Size: -1})
		}
	}
	return sources
}

// filesUnder follows links to files, since a Kubernetes node keeps its logs that way, but reads each file once.
// It passes over pipes and devices, which might never end.
func filesUnder(dir string) []Source {
	var sources []Source
	seen := map[string]bool{}
	// The separator makes the walk enter dir even where that is a link. The callback returns no error.
	_ = filepath.WalkDir(dir+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && entry.Name() == ".git" {
			return filepath.SkipDir
		}
		var info fs.FileInfo
		if err == nil {
			info, err = os.Stat(path)
		}
		switch {
		case errors.Is(err, fs.ErrNotExist): // a dangling link, or a log that has just been rotated away
		case err != nil:
			sources = append(sources, Source{Name: path, Err: err})
		case info.Mode().IsRegular():
			if target := resolve(path); !seen[target] {
				seen[target] = true
				sources = append(sources, Source{Name: path, Size: info.Size(), InDirectory: true})
			}
		}
		return nil
	})
	return sources
}

func resolve(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// Open opens a file, and gives up when ctx ends: opening a named pipe blocks until it has a writer.
func Open(ctx context.Context, name string) (*os.File, error) {
	var file *os.File
	opened := make(chan error)
	go func() {
		var err error
		file, err = os.Open(name)
		select {
		case opened <- err:
		case <-ctx.Done():
			file.Close()
		}
	}()
	select {
	case err := <-opened:
		return file, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
