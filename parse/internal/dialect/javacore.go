package dialect

// javacore is OpenJ9's dump. Each line starts with a tag, which counts as a prefix. Its frames are Printed.
var javacore = &Dialect{
	threads: []form[Thread]{formOf[javacoreThread](startsWith("3XMTHREADINFO ", "3XMVTHDINFO "))},
	details: []form[Detail]{formOf[javacoreLock](startsWith("(entered lock: ", "Blocked on: ", "Parked on: ", "Waiting on: "))},
}

// javacoreThread matches `3XMTHREADINFO "main" J9VMThread:0x01, omrthread_t:0x02, state:R, prio=5`.
type javacoreThread struct {
	Thread quotedThread `parser:"('3XMTHREADINFO' | '3XMVTHDINFO') ' '+ @@"`
}

func (j javacoreThread) value() (Thread, bool) { return j.Thread.value() }

// javacoreLock matches `Blocked on: shop/Order@0x04 Owned by: "main" (J9VMThread:0x01)`.
type javacoreLock struct {
	Verb   string `parser:"@('(entered lock: ' | 'Blocked on: ' | 'Parked on: ' | 'Waiting on: ')"`
	Object object `parser:"@@"`
}

func (j javacoreLock) value() (Detail, bool) {
	actions := map[string]LockAction{"Blocked on: ": Enters, "Parked on: ": Parks, "Waiting on: ": Waits}
	return Detail{Lock: j.Object.lock(actions[j.Verb])}, true
}
