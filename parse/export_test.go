package parse

// WithTuning sets what may change the speed of a Parser, and nothing else.
func WithTuning(blockBytes, workers int, filtered bool) Option {
	return func(p *Parser) {
		p.tuning.BlockBytes, p.tuning.Workers, p.tuning.Unfiltered = blockBytes, workers, !filtered
	}
}
