package mcp

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/internal/input"
)

// directories are where the server may read. Each is absolute and free of symbolic links.
type directories []string

func newDirectories(dirs []string) (directories, error) {
	var all directories
	for _, dir := range dirs {
		resolved, err := realPath(dir)
		if err != nil {
			return nil, err
		}
		if info, err := os.Stat(resolved); err != nil || !info.IsDir() {
			return nil, fmt.Errorf("%s is not a directory", dir)
		}
		all = append(all, resolved)
	}
	return all, nil
}

func realPath(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

// resolve follows the links in a path, and returns where it leads if that is a file or directory that may be read.
// What is missing and what is outside get one error, so that a caller learns nothing of the rest of the disk.
func (d directories) resolve(path string) (string, error) {
	if len(d) == 0 {
		return "", errors.New("this server reads no files: pass text, or start it as `whyloop mcp DIR`")
	}
	absolute := path
	if !filepath.IsAbs(path) {
		absolute = filepath.Join(d[0], path)
	}
	// Windows would log in to another host merely to look at a path there.
	sameVolume := func(dir string) bool {
		return strings.EqualFold(filepath.VolumeName(dir), filepath.VolumeName(absolute))
	}
	if slices.ContainsFunc(d, sameVolume) {
		resolved, err := filepath.EvalSymlinks(absolute)
		if err == nil && d.contain(resolved) && isFileOrDirectory(resolved) {
			return resolved, nil
		}
	}
	return "", fmt.Errorf("%s: no such file or directory under %s", short(path, longestName), strings.Join(d, ", "))
}

func (d directories) resolveAll(paths []string) ([]string, error) {
	resolved := make([]string, len(paths))
	for i, path := range paths {
		var err error
		if resolved[i], err = d.resolve(path); err != nil {
			return nil, err
		}
	}
	return resolved, nil
}

// allow reports whether a file that the server has come across may be read.
func (d directories) allow(name string) bool {
	absolute, err := filepath.Abs(name)
	if err == nil {
		_, err = d.resolve(absolute)
	}
	return err == nil
}

func (d directories) contain(resolved string) bool {
	return slices.ContainsFunc(d, func(dir string) bool {
		relative, err := filepath.Rel(dir, resolved)
		return err == nil && filepath.IsLocal(relative)
	})
}

// isFileOrDirectory rules out pipes and devices, which might never end.
func isFileOrDirectory(path string) bool {
	info, err := os.Stat(path)
	return err == nil && (info.IsDir() || info.Mode().IsRegular())
}

// list returns the files at or below the paths. One that links to the outside comes with an error, and is not read.
func (d directories) list(paths []string) ([]input.Source, error) {
	resolved, err := d.resolveAll(paths)
	if err != nil {
		return nil, err
	}
	files := input.List(resolved)
	for i, file := range files {
		if file.Err == nil && !d.allow(file.Name) {
			files[i] = input.Source{Name: file.Name, Err: errors.New("it links to a file outside the server's directories")}
		}
	}
	return files, nil
}
