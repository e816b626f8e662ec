//go:build !amd64 || purego

package vector

const available = false

func classesIn([]byte, *Classes) byte { panic("unreachable") }

func indexLines([]byte, int, *Pairs, []Line) (int, bool) { panic("unreachable") }

func findCalls(*Form, []byte, []Call) int { panic("unreachable") }

func equalChunks([]byte, []byte) int { panic("unreachable") }

func sortLines(*Template, []byte, []Line) (uint64, uint64) { panic("unreachable") }
