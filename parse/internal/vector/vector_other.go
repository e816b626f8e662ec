//go:build !amd64 || purego

package vector

const available = false

func classesIn([]byte, *Classes) byte { panic("unreachable") }

func skipLines([]byte, *Classes, *Classes) (lastFeed, feeds int, found bool) { panic("unreachable") }

func indexEither([]byte, byte, byte) int { panic("unreachable") }
