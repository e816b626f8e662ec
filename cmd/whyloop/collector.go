package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// spaceCollections lets the heap reach 12 MiB before it is collected. Reading keeps so little alive that the collector
// would otherwise run every few megabytes, and a higher GOGC for good would multiply the heap of a huge stack.
func spaceCollections() {
	if os.Getenv("GOGC") == "" {
		paceFor(0)
	}
}

// paceFor sets the pace for so many live bytes, and again after each collection.
func paceFor(live uint64) {
	const (
		leastHeap = 12 << 20
		usual     = 100
		most      = 300 // at which Go's own least heap is leastHeap
	)
	debug.SetGCPercent(min(max(usual, int(100*leastHeap/(live+1))-100), most))
	runtime.AddCleanup(new(*byte), func(sample []metrics.Sample) {
		metrics.Read(sample)
		paceFor(sample[0].Value.Uint64())
	}, []metrics.Sample{{Name: "/gc/heap/live:bytes"}})
}
