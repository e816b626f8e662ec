package dump

import (
	"fmt"
	"strings"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/names"
	"github.com/whyloop/whyloop/detect/internal/split"
	"github.com/whyloop/whyloop/parse"
)

// A thread is any thread of the dump, with its innermost frame in each agent's code.
type thread struct {
	origin  parse.Origin
	inAgent map[string]call.Call
}

func newThread(origin parse.Origin, frames split.Frames, agents []string) thread {
	t := thread{origin: origin}
	for i := frames.Len() - 1; i >= 0; i-- {
		f := frames.Frame(i)
		for _, agent := range agents {
			if !names.Under(f.Class, agent) {
				continue
			}
			if t.inAgent == nil {
				t.inAgent = make(map[string]call.Call)
			}
			t.inAgent[agent] = split.CallOf(f)
		}
	}
	return t
}

// pool returns what the threads of one pool have in common: their name, but for its last number.
func (t thread) pool() (name string, numbered bool) {
	name = strings.TrimRight(t.origin.Thread, "0123456789")
	return name, name != t.origin.Thread && name != "Thread-" && name != ""
}

// AgentThreads returns, for each agent, the threads that run its code and the others of their pools.
func (d *Dump) AgentThreads() []Stall {
	var stalls []Stall
	for _, agent := range d.agents {
		stall := Stall{Key: []string{agent}, Proven: true}
		pools := make(map[string]string)
		for _, t := range d.threads {
			if at, runs := t.inAgent[agent]; runs {
				if len(stall.Members) == 0 {
					stall.Origin = t.origin
				}
				stall.Members = append(stall.Members, Member{Name: t.origin.Thread, Doing: "runs the agent's code", At: at})
				if pool, numbered := t.pool(); numbered && pools[pool] == "" {
					pools[pool] = t.origin.Thread
				}
			}
		}
		running := len(stall.Members)
		if running == 0 {
			continue
		}
		for _, t := range d.threads {
			pool, numbered := t.pool()
			if _, runs := t.inAgent[agent]; !runs && numbered && pools[pool] != "" {
				doing := fmt.Sprintf("is named like %q, so is likely of the same pool", pools[pool])
				stall.Members = append(stall.Members, Member{Name: t.origin.Thread, Doing: doing})
			}
		}
		stall.Summary = fmt.Sprintf("%d threads still run code of %s, and keep its class loader alive", running, agent)
		if running == 1 {
			stall.Summary = fmt.Sprintf("a thread still runs code of %s, and keeps its class loader alive", agent)
		}
		stall.Fix = "When the agent is detached, stop its threads and shut its pools down (`shutdownNow`, then `awaitTermination`). " +
			"Then check with `jmap -histo:live`, run twice, that its classes are gone."
		stalls = append(stalls, stall)
	}
	return stalls
}
