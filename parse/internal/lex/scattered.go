package lex

import (
	"bytes"
	"slices"

	"github.com/whyloop/whyloop/parse/internal/carrier"
	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/prefix"
	"github.com/whyloop/whyloop/parse/internal/run"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/token"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// This file sorts interleaved lines by their source while they are still in the core's cache. A plain frame behind
// a prefix starts the search, and it goes on for about as long as that frame's trace can stay open.

// A follower compares the lines below a frame with its prefix.
type follower struct {
	prefix    prefix.Prefix
	scattered int           // which of the block's it fills
	frames    []trace.Place // also those that it has found for earlier ones
	first     int           // of those frames
	lastLine  int
	strays    int
	broken    bool // a line that may be its own has come since its last frame
}

const (
	mostFollowers = 16
	mostSeen      = 1024
	longestPause  = 512 // lines
)

// compare has every follower claim the lines from one on.
func (b *Block) compare(from int) {
	for i, f := range b.followers {
		f.prefix.Claim(b.data, b.Index[from-1:], uint8(i+1))
	}
}

// compareAgain is compare after the followers have changed.
func (b *Block) compareAgain(from int) {
	for i := from; i < len(b.Index); i++ {
		b.Index[i].Alone, b.Index[i].Owner = false, 0
	}
	b.compare(from)
}

// followFrame reports whether a line is a plain frame behind a prefix, and has been given to its follower.
func (b *Block) followFrame(i int) bool {
	entry, start := &b.Index[i], b.Index[i-1].End
	line := text.TrimReturn(b.data[start : entry.End-1])
	end, f := start+int32(len(line)), (*follower)(nil)
	var frame plainFrame
	if entry.Owner > 0 {
		f = b.followers[entry.Owner-1]
		if rest := line[min(f.prefix.Length, len(line)):]; text.HasPrefix(rest, "at ") {
			frame = b.plainFrame(end-int32(len(rest)-len("at ")), end)
		}
	}
	if frame.to == 0 {
		at := 0
		if f, at = b.followerOf(line, i); f == nil {
			return false
		}
		frame = plainFrame{from: start + int32(at), to: end}
	}
	f.frames = append(f.frames, trace.Place{})
	p := &f.frames[len(f.frames)-1] // filled in place, since copying what has just been written stalls the processor
	p.Line, p.Start, p.End, p.From, p.To = int32(i), start, entry.End, frame.from, frame.to
	if entry.Owner, entry.Alone = 1, f.broken || i-f.lastLine > longestPause/4; entry.Alone {
		b.findQuiet(i-token.Near, i)
	}
	f.lastLine, f.strays, f.broken = i, 0, false
	return true
}

// A plainFrame is the text of one in the block.
type plainFrame struct {
	from, to int32
	hash     uint32
}

// plainFrame tests a text, and returns an equal one above if it can. So a loop is tested for one turn, and later read from one.
func (b *Block) plainFrame(from, to int32) plainFrame {
	frame := b.data[from:to]
	hash := run.Hash(frame)
	seen := &b.seen[hash%mostSeen]
	if seen.hash != hash || !bytes.Equal(frame, b.data[seen.from:seen.to]) {
		if !dialect.IsPlain(frame, bytes.IndexByte(frame, ')')) {
			return plainFrame{}
		}
		*seen = plainFrame{from, to, hash}
	}
	return *seen
}

// followerOf finds or starts the follower of a frame by its key, since times may vary in length. It also returns where the frame starts.
func (b *Block) followerOf(line []byte, i int) (*follower, int) {
	if len(line) == 0 || text.IsSpace(line[0]) {
		return nil, 0
	}
	at := dialect.PlainStart(line)
	if at == 0 || !carrier.HasNone(line[:at]) {
		return nil, 0
	}
	count := len(b.followers)
	if count == mostFollowers { // prefixes may hold a counter, and learning each would be slow
		return nil, 0
	}
	p := b.prefixes.Of(line[:at-len("at ")])
	if known := slices.IndexFunc(b.followers, func(f *follower) bool { return f.prefix.Key == p.Key }); known >= 0 {
		return b.followers[known], at
	}
	b.leave(i)
	b.lookFarBack(i)
	if len(b.Scattered) == 0 {
		b.seen = append(b.seen[:0], make([]plainFrame, mostSeen)...)
	}
	if b.followers = b.all[:count+1]; b.all[count] == nil {
		b.all[count] = new(follower)
	}
	f := b.all[count]
	f.prefix, f.scattered, f.first, f.broken = *p, len(b.Scattered), len(f.frames), true
	b.Scattered = append(b.Scattered, token.Scattered{Key: p.Key, Opener: p.Opener, From: i})
	f.prefix.Claim(b.data, b.Index[i:], uint8(count+1))
	return f, at
}

// followText takes a line that holds no such frame, and returns how far it may look back among the lines of other sources.
func (b *Block) followText(line []byte, i int, marked bool) (reach int) {
	if reach = token.Near; marked {
		reach = b.reach()
	}
	for _, f := range b.followers {
		owns, settled := f.prefix.Owns(line)
		if owns {
			f.strays, reach = f.strays+1, token.Near
			if !marked && f.strays > 2 { // it only brings the end of the trace nearer
				reach = 0
			}
		}
		f.broken = f.broken || owns || !settled
	}
	b.stopFollowers(i + 1)
	return reach
}

// stopFollowers stops those whose traces have ended above a line.
func (b *Block) stopFollowers(line int) {
	before := len(b.followers)
	for i := before - 1; i >= 0; i-- {
		// The first strays may be a caption and an elision, which the trace does not count.
		if f := b.followers[i]; f.strays > token.Patience+1 || line-f.lastLine > longestPause {
			b.stopFollower(i, line)
		}
	}
	if len(b.followers) < before {
		b.compareAgain(line)
	}
}

func (b *Block) stopFollower(i, line int) {
	f, last := b.followers[i], len(b.followers)-1
	b.Scattered[f.scattered].To, b.Scattered[f.scattered].Frames = line, f.frames[f.first:]
	b.all[i], b.all[last], b.followers = b.all[last], f, b.all[:last]
}
