package dialect

// jdb is the JDK's debugger. Its frames, `[12] shop.Order.total (Order.java:77)`, are Printed.
var jdb = &Dialect{threads: []form[Thread]{formOf[jdbEvent](contains("Exception occurred: "))}}

// jdbEvent matches `Exception occurred: java.lang.StackOverflowError (uncaught)"thread=main", shop.Order.total(), line=7 bci=3`.
type jdbEvent struct {
	Throwable string `parser:"Text? (' ' Text?)* 'Exception occurred: ' @Text (~Quote)*"`
	Thread    string `parser:"(Quote 'thread=' @(~Quote)*)?"`
}

func (e jdbEvent) value() (Thread, bool) {
	return Thread{Name: e.Thread, Throwable: e.Throwable, Alone: true}, true
}
