package call

// A Scene is all that is known when a cause is sought. Calls are listed innermost first.
type Scene struct {
	Tip       []Call   // bounded
	Loop      []Call   // one turn; each member once where the turns differ; empty where no loop is seen
	LeadIn    []Call   // bounded
	Irregular bool     // the turns differ
	Weak      bool     // the loop is inferred from about one turn
	Turns     int      // whole turns printed
	Messages  []string // "Class: message" for each throwable of the trace, then the log message
	Suspects  []string // properties that close a cycle in a reference chain, such as "Comment.post"
	Chain     []string // throwables under construction, outermost first
}

// A Tier is a step of the order in which causes are tried.
type Tier int

// The tiers, first to last.
const (
	Instrumentation Tier = iota // code that watches other code
	Mechanism                   // frames that do one thing only: regex nodes, log bridges, loaders, proxies
	Role                        // what the methods are for: toString, mapping, resolving
	Shape                       // how the turns look, and what they are called
)

// A Verdict is what a rule or a mechanism makes of a Scene.
type Verdict struct {
	Cause       string
	Rule        string
	Tier        Tier
	Confidence  string // high, medium or low
	Summary     string // a clause without a full stop
	Why         string
	Evidence    []string
	Fix         string
	Alternative string // a second cause that fits, if any
	Check       string // how to tell the two apart
	Blame       []Call // the calls to open first; the usual ranking follows them
	BlameWhy    string
	Blameless   bool // no frame leads to the fix
	Suspects    []string
}
