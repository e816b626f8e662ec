package call

// An Excerpt is what one trace shows of a loop. Calls are listed innermost first.
type Excerpt struct {
	Tip        []Call   // bounded
	Loop       []Call   // one turn; each member once where the turns differ; empty where no loop is seen
	LeadIn     []Call   // bounded
	Overflowed bool     // the stack ran out, so the tip is the deepest that a turn goes
	Whole      bool     // the stack is printed down to its first frame
	SecondHand bool     // only a message tells of the overflow, and the frames are those of its wrapper
	Partial    bool     // the input is known to leave out some of the loop's methods
	Irregular  bool     // the turns differ
	Branches   bool     // they differ in more than the JDK's frames, which a compiler may inline
	Turns      int      // whole turns printed
	Messages   []string // "Class: message" for each throwable of the trace, then the log message
	Suspects   []string // properties that close a cycle in a reference chain, such as "Comment.post"
}
