//go:build !linux

package pipeline

import "os"

// enlarge does nothing: only Linux lets the reader of a pipe size its buffer.
func enlarge(*os.File) {}
