package pipeline

import (
	"errors"
	"io"
	"os"
	"runtime"
	"sync"
)

const (
	// More workers than this would only wait for the ordered stage, and hold memory.
	maxWorkers = 8
	// So many blocks let workers scan ahead while one is held up in an ordered step. A buffer is made when first filled.
	blocksInFlight = 12
)

// A crew fetches and scans blocks in any order. The two ordered steps, reading a block and announcing what it held,
// have no goroutines of their own: whoever finishes the block that is due takes it on, while it is still in its cache.
type crew struct {
	stage    *Stage
	progress func(int64)
	file     *os.File // set where blocks can be fetched by their offset
	start    int64
	mapping  mapping
	stream   io.Reader

	fetching sync.Mutex // keeps a stream's blocks in order
	taken    int        // blocks that have been given a number
	drained  bool

	mutex               sync.Mutex
	freed               sync.Cond
	free                []*block
	ready               []*block // by number, modulo its length
	read, announced     int      // blocks that have been through each ordered step
	reading, announcing bool
	ended               bool
	bytes               int64
	err                 error
}

// Read reads r to its end.
func (s *Stage) Read(r io.Reader, progress func(int64)) (int64, error) {
	workers := s.tuning.Workers
	if workers == 0 {
		workers = min(runtime.GOMAXPROCS(0), maxWorkers)
	}
	c := &crew{stage: s, progress: progress, stream: r, ready: make([]*block, blocksInFlight)}
	c.freed.L = &c.mutex
	for range c.ready {
		c.free = append(c.free, new(block))
	}
	c.prepare(r)
	defer c.mapping.close()
	// Most inputs are one trace, and over before a second thread would have started.
	var others sync.WaitGroup
	more := true
	for range 2 { // a block, and the end
		more = more && c.step()
	}
	if more {
		for range workers - 1 {
			others.Go(c.work)
		}
		c.work()
	}
	others.Wait()
	if errors.Is(c.err, io.EOF) {
		c.err = nil
	}
	if c.file != nil && c.err == nil {
		_, c.err = c.file.Seek(c.start+c.bytes, io.SeekStart)
	}
	return c.bytes, c.err
}

func (c *crew) prepare(r io.Reader) {
	file, ok := r.(*os.File)
	if !ok {
		return
	}
	info, err := file.Stat()
	switch {
	case err != nil: // reading will say what is wrong
	case info.Mode()&os.ModeNamedPipe != 0:
		enlarge(file)
	case info.Mode().IsRegular():
		if c.start, err = file.Seek(0, io.SeekCurrent); err == nil {
			c.file = file
		}
		if c.file != nil && info.Size() >= blocksInMapping*int64(c.stage.tuning.BlockBytes) {
			c.mapping = mapping{file: file, pages: mapFile(file, info.Size())}
		}
	}
}

func (c *crew) work() {
	for c.step() {
	}
}

// step handles one block, and reports whether there may be more.
func (c *crew) step() bool {
	b := c.takeFree()
	if b == nil {
		return false
	}
	number, ok := c.fetch(b)
	if !ok {
		return false
	}
	if !c.mapping.survives(b.scan) {
		c.copyOut(b, number)
		b.scan()
	}
	last := b.err != nil
	c.deliver(b, number)
	return !last
}

// takeFree returns a block to fill, or nil at the end. Where there is none, the ordered steps are behind, and get help.
// No step is left undone: the last worker to finish one looks for the next.
func (c *crew) takeFree() (b *block) {
	c.mutex.Lock()
	for len(c.free) == 0 && !c.ended {
		if !c.catchUp() {
			c.freed.Wait()
		}
	}
	if !c.ended {
		b, c.free = c.free[len(c.free)-1], c.free[:len(c.free)-1]
	}
	c.mutex.Unlock()
	return b
}

func (c *crew) fetch(b *block) (number int, ok bool) {
	c.fetching.Lock()
	number, ok = c.taken, !c.drained
	c.taken++
	if c.file == nil && ok {
		b.fill(c.stage.tuning.BlockBytes, c.stream.Read)
		c.drained = b.err != nil
	}
	c.fetching.Unlock()
	if c.file != nil {
		if b.data, b.err = c.mapping.block(number, c.offsetOf(number), c.stage.tuning.BlockBytes), nil; b.data == nil {
			c.copyOut(b, number)
		}
	}
	return number, ok
}

func (c *crew) offsetOf(number int) int64 {
	return c.start + int64(number)*int64(c.stage.tuning.BlockBytes)
}

func (c *crew) copyOut(b *block, number int) {
	b.fill(c.stage.tuning.BlockBytes, func(buffer []byte) (int, error) { return c.file.ReadAt(buffer, c.offsetOf(number)) })
}

func (b *block) fill(size int, read func([]byte) (int, error)) {
	if b.buffer == nil {
		b.buffer = make([]byte, size)
	}
	n, err := read(b.buffer)
	b.data, b.err = b.buffer[:n], err
}

// deliver hands in a scanned block, and then runs whichever ordered step is due and not running.
func (c *crew) deliver(b *block, number int) {
	c.mutex.Lock() // no deferred unlock: it would hide a panic in emit behind one of its own
	c.ready[number%len(c.ready)] = b
	c.catchUp()
	c.mutex.Unlock()
}

func (c *crew) catchUp() (worked bool) {
	for c.readNext() || c.announceNext() {
		worked = true
	}
	return worked
}

func (c *crew) readNext() bool {
	b := c.ready[c.read%len(c.ready)]
	if c.reading || c.ended || b == nil || c.read-c.announced == len(c.ready) {
		return false
	}
	c.reading = true
	c.mutex.Unlock()
	if !c.mapping.survives(func() { c.stage.consume(b) }) {
		c.stage.restart()
		b.err = errTruncated
	}
	c.mutex.Lock()
	c.reading, c.ended, c.err = false, b.err != nil, b.err
	c.read++
	c.bytes += int64(len(b.data))
	c.freed.Broadcast()
	return true
}

func (c *crew) announceNext() bool {
	if c.announcing || c.announced == c.read {
		return false
	}
	slot := &c.ready[c.announced%len(c.ready)]
	b := *slot
	c.announcing = true
	done := c.offsetOf(c.announced)
	c.mutex.Unlock()
	b.events = c.stage.announce(b.events)
	c.progress(int64(len(b.data)))
	c.mapping.release(done)
	c.mutex.Lock()
	c.announcing, *slot, c.free = false, nil, append(c.free, b)
	c.announced++
	c.freed.Broadcast()
	return true
}
