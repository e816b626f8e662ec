package dialect

// javacore is OpenJ9's dump. Each line starts with a tag, which counts as a prefix. Its frames are Printed, and its threads are jstack's.
var javacore = &Dialect{
	details: []form[Detail]{formOf[javacoreLock](startsWith("(entered lock: ", "Blocked on: ", "Parked on: ", "Waiting on: "))},
}

// javacoreLock matches `Blocked on: shop/Order@0x04 Owned by: "main" (J9VMThread:0x01)`.
type javacoreLock struct {
	Verb   string `parser:"@('(entered lock: ' | 'Blocked on: ' | 'Parked on: ' | 'Waiting on: ')"`
	Object object `parser:"@@"`
}

func (j javacoreLock) value() (Detail, bool) {
	actions := map[string]LockAction{"Blocked on: ": Enters, "Parked on: ": Parks, "Waiting on: ": Waits}
	return Detail{Lock: j.Object.lock(actions[j.Verb])}, true
}
