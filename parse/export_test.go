package parse

// WithTuning sets what may change the speed of a Parser, and nothing else.
func WithTuning(blockBytes, workers int, shortcuts bool) Option {
	return func(p *Parser) {
		p.tuning.BlockBytes, p.tuning.Workers, p.tuning.NoGate = blockBytes, workers, !shortcuts
		if !shortcuts {
			p.tuning.Cache = nil
		}
	}
}
