package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

// leastHeap is the bytes that the heap may reach before it is collected. The server raises it.
var leastHeap atomic.Uint64

// tuneGC lets the heap reach 18 MiB. Reading keeps so little alive that the garbage collector
// would otherwise run every few megabytes, and a higher GOGC for good would multiply the heap of a huge stack.
func tuneGC() {
	leastHeap.Store(18 << 20)
	if os.Getenv("GOGC") == "" {
		setGCPercent(0)
	}
}

// setGCPercent sets GOGC for so many live bytes, and again after each collection.
func setGCPercent(live uint64) {
	const largeHeap, goLeastHeap = 48 << 20, 4 << 20 // Go scales its own least heap by GOGC
	usual := 100
	if live > largeHeap {
		// Only a huge stack or thousands of open traces get here, and then memory matters more than time.
		usual = max(int(50*largeHeap/live), 20)
	}
	least := leastHeap.Load()
	debug.SetGCPercent(min(max(usual, int(100*least/(live+1))-100), int(100*least/goLeastHeap)))
	runtime.AddCleanup(new(*byte), func(sample []metrics.Sample) {
		metrics.Read(sample)
		setGCPercent(sample[0].Value.Uint64())
	}, []metrics.Sample{{Name: "/gc/heap/live:bytes"}})
}
