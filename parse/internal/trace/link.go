package trace

import "slices"

// link puts the stacks in the order of printStackTrace, and gives each the frames that it shares with its owner.
func (b *Builder) link(t *Trace, stacks []Stack) {
	if len(stacks) == 1 && b.stacks[0].more == 0 {
		return
	}
	owners := make([]int, len(stacks))
	for i := range owners {
		owners[i] = b.stacks[i].owner
	}
	for at, i := range b.outermostFirst(stacks, owners) {
		t.Stacks[at] = &stacks[i]
		var owner *Stack
		if owners[i] >= 0 {
			owner = &stacks[owners[i]]
		}
		stacks[i].share(owner, b.stacks[i].more)
	}
}

// outermostFirst returns the order of the stacks, and turns a chain of `Wrapped by:` round.
func (b *Builder) outermostFirst(stacks []Stack, owners []int) []int {
	order := make([]int, 0, len(stacks))
	end := len(stacks)
	for start := end - 1; start >= 0; start-- {
		if start > 0 && !b.stacks[start].wraps {
			continue
		}
		if end < len(stacks) {
			stacks[start].Role, owners[start] = Cause, end
		} else if start > 0 {
			stacks[start].Role, owners[start] = Thrown, -1
		}
		for i := start; i < end; i++ {
			order = append(order, i)
		}
		end = start
	}
	return order
}

// share expands `... count more`. Where the owner is missing or cut, those frames are a gap.
func (s *Stack) share(owner *Stack, count int) {
	if count == 0 {
		return
	}
	if owner == nil || count > owner.Len() || s.own+count > MaxFrames || owner.hasGapInLast(count) {
		s.Gaps = append(slices.Clip(s.Gaps), Gap{At: s.own, Frames: count})
		return
	}
	// Skipping the owners that add no frame of their own keeps expansion linear in the frames.
	for owner.Shared >= count {
		owner = owner.base
	}
	s.Shared, s.base = count, owner
}

func (s *Stack) hasGapInLast(count int) bool {
	return len(s.Gaps) > 0 && s.Gaps[len(s.Gaps)-1].At > s.Len()-count
}
