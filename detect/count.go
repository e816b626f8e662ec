package detect

// occurrences are the parts of a finding from which its count follows.
type occurrences struct {
	count   int
	tests   []string
	unwound *Unwound
}

func (f *Finding) occurrences() occurrences { return occurrences{f.Count, f.Tests, f.Unwound} }

func (o occurrences) split() Unwound {
	if o.unwound == nil {
		return Unwound{Printed: o.count, Compiled: true}
	}
	return *o.unwound
}

// addCounts counts another finding in. Where f was not seen to be caught, it takes that over too.
func (f *Finding) addCounts(other *Finding) {
	f.addOccurrences(other.occurrences())
	if f.Caught == nil {
		f.Caught = other.Caught
	}
}

// addOccurrences counts a failing test once, and an overflow once that was both printed and in the exception log.
// It changes nothing that f shares.
func (f *Finding) addOccurrences(more occurrences) {
	before, added := f.occurrences().split(), more.split()
	tests, shared := uniteTests(f.Tests, more.tests)
	printed, logged := before.Printed+added.Printed-shared, before.Logged+added.Logged
	f.Count, f.Tests = max(printed, logged), tests
	if logged > 0 {
		f.Unwound = &Unwound{Logged: logged, Printed: printed, Compiled: before.Compiled && added.Compiled, Live: before.Live || added.Live}
	}
}
