package main

import (
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/whyloop/whyloop/internal/input"
)

const (
	progressDelay = 500 * time.Millisecond // a shorter read needs no bar
	progressEvery = 100 * time.Millisecond
)

// A progress shows how far a long read has come. A nil progress shows nothing.
type progress struct {
	mu          sync.Mutex
	terminal    *os.File
	started     time.Time
	read, total int64
	bar         *progressbar.ProgressBar // nil until the read has proved long
}

// newProgress returns nil unless standard error is a terminal and every source has a size.
func newProgress(s streams, sources []input.Source) *progress {
	p := &progress{terminal: terminal(s.err), started: time.Now()}
	if p.terminal == nil || os.Getenv("TERM") == "dumb" {
		return nil
	}
	for _, source := range sources {
		size := source.Size
		if source.Name == input.Stdin {
			size = sizeOf(s.in)
		}
		if size < 0 {
			return nil
		}
		p.total += size
	}
	return p
}

// sizeOf returns the size of a redirected file, or -1.
func sizeOf(stream any) int64 {
	if file, ok := stream.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return info.Size()
		}
	}
	return -1
}

func (p *progress) add(bytes int64) {
	if p == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.read += bytes
	if p.bar == nil && time.Since(p.started) >= progressDelay {
		p.bar = p.newBar()
	}
	if p.bar != nil {
		_ = p.bar.Set64(min(p.read, p.total-1)) // a log may grow; a bar that cannot be drawn is no loss
	}
}

func (p *progress) newBar() *progressbar.ProgressBar {
	theme := progressbar.ThemeASCII
	if localeIsUTF8() {
		theme = progressbar.ThemeDefault
	}
	return progressbar.NewOptions64(p.total,
		progressbar.OptionSetWriter(p.terminal),
		progressbar.OptionSetDescription("reading"),
		progressbar.OptionSetTheme(theme),
		progressbar.OptionSetWidth(20),
		progressbar.OptionShowBytes(true),
		progressbar.OptionThrottle(progressEvery),
		progressbar.OptionClearOnFinish(),
	)
}

// close wipes the bar, so that the report starts on a clean line.
func (p *progress) close() {
	if p != nil && p.bar != nil {
		_ = p.bar.Finish()
	}
}
