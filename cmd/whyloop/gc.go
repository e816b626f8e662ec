package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// tuneGC lets the heap reach 12 MiB before it is collected. Reading keeps so little alive that the garbage collector
// would otherwise run every few megabytes, and a higher GOGC for good would multiply the heap of a huge stack.
func tuneGC() {
	if os.Getenv("GOGC") == "" {
		setGCPercent(0)
	}
}

// setGCPercent sets GOGC for so many live bytes, and again after each collection.
func setGCPercent(live uint64) {
	const (
		leastHeap = 12 << 20
		usual     = 100
		most      = 300 // at which Go's own least heap is leastHeap
	)
	debug.SetGCPercent(min(max(usual, int(100*leastHeap/(live+1))-100), most))
	runtime.AddCleanup(new(*byte), func(sample []metrics.Sample) {
		metrics.Read(sample)
		setGCPercent(sample[0].Value.Uint64())
	}, []metrics.Sample{{Name: "/gc/heap/live:bytes"}})
}
