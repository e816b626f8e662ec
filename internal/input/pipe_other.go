//go:build !linux

package input

import "io"

// widen does nothing: only Linux lets a reader resize a pipe.
func widen(io.Reader) {}
