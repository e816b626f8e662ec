package dump

import (
	"fmt"
	"strings"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/names"
	"github.com/whyloop/whyloop/detect/internal/split"
	"github.com/whyloop/whyloop/parse"
)

// A bystander is any thread, with its innermost frame in each agent's code.
type bystander struct {
	origin  parse.Origin
	inAgent map[string]call.Call
}

func newBystander(origin parse.Origin, frames split.Frames, agents []string) bystander {
	b := bystander{origin: origin}
	for i := frames.Len() - 1; i >= 0; i-- {
		f := frames.Frame(i)
		for _, agent := range agents {
			if !names.Under(f.Class, agent) {
				continue
			}
			if b.inAgent == nil {
				b.inAgent = make(map[string]call.Call)
			}
			b.inAgent[agent] = split.CallOf(f)
		}
	}
	return b
}

// pool returns what the threads of one pool have in common: their name, but for its last number.
func (b bystander) pool() (name string, numbered bool) {
	name = strings.TrimRight(b.origin.Thread, "0123456789")
	return name, name != b.origin.Thread && name != "Thread-" && name != ""
}

// AgentThreads returns, for each agent, the threads that run its code and their pool-mates.
func (d *Dump) AgentThreads() []Stall {
	var stalls []Stall
	for _, agent := range d.agents {
		stall := Stall{Key: []string{agent}, Proven: true}
		pools := make(map[string]string)
		for _, b := range d.others {
			if at, runs := b.inAgent[agent]; runs {
				if len(stall.Members) == 0 {
					stall.Origin = b.origin
				}
				stall.Members = append(stall.Members, Member{Name: b.origin.Thread, Doing: "runs the agent's code", At: at})
				if pool, numbered := b.pool(); numbered && pools[pool] == "" {
					pools[pool] = b.origin.Thread
				}
			}
		}
		running := len(stall.Members)
		if running == 0 {
			continue
		}
		for _, b := range d.others {
			pool, numbered := b.pool()
			if _, runs := b.inAgent[agent]; !runs && numbered && pools[pool] != "" {
				stall.Members = append(stall.Members, Member{Name: b.origin.Thread, Doing: fmt.Sprintf("is named like %q, so is likely of the same pool", pools[pool])})
			}
		}
		stall.Summary = fmt.Sprintf("%d threads still run code of %s, and keep its class loader alive", running, agent)
		if running == 1 {
			stall.Summary = fmt.Sprintf("a thread still runs code of %s, and keeps its class loader alive", agent)
		}
		stall.Fix = "When the agent is detached, stop its threads and shut its pools down (shutdownNow, then awaitTermination). Then check with jmap -histo:live, run twice, that its classes are gone."
		stalls = append(stalls, stall)
	}
	return stalls
}
