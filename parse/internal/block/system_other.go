//go:build !linux

package block

import "os"

// enlarge does nothing: only Linux lets the reader of a pipe size its buffer.
func enlarge(*os.File) {}

// mapFile maps nothing: only Linux is known to give mapped pages back at once, which keeps memory flat.
func mapFile(*os.File, int64) []byte { return nil }

func releasePages([]byte) {}

func unmap([]byte) {}
