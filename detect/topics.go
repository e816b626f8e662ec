package detect

// A Topic is the long explanation of a cause, a rule, or a kind of finding that has no cause.
type Topic struct {
	ID    string
	Cause string // the cause that it belongs to: its own ID for a cause, "" for a kind
	Title string
	Text  string // Markdown
}

// Topics returns each cause followed by its rules, those of WithRules included,
// and then Deadlock and AgentThreads.
func (d *Detector) Topics() []Topic {
	var topics []Topic
	for _, topic := range d.catalogue.Topics() {
		topics = append(topics, Topic(topic))
	}
	return topics
}
