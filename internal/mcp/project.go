package mcp

import (
	"github.com/whyloop/whyloop/internal/bytecode"
	"github.com/whyloop/whyloop/internal/classpath"
	"github.com/whyloop/whyloop/internal/evidence"
	"github.com/whyloop/whyloop/internal/source"
)

// A project is the user's code. It is opened anew for each call, since an assistant edits and builds between two.
type project struct {
	classes  *bytecode.Provider
	sources  *source.Tree
	problems []string // class files that could not be used
}

func (s *Server) openProject(q question) (*project, error) {
	sources, err := s.dirs.resolveAll(q.Sources)
	if err != nil {
		return nil, err
	}
	entries, err := s.dirs.resolveAll(q.ClassPath)
	if err != nil {
		return nil, err
	}
	if len(sources) == 0 {
		sources = s.dirs
	}

	p := &project{}
	if len(sources) > 0 {
		if p.sources, err = source.Open(sources...); err != nil {
			return nil, err
		}
	}
	warn := func(problem string) { p.problems = append(p.problems, problem) }
	path := classpath.Discover(nil, sources, warn)
	if len(entries) > 0 {
		path = classpath.New(entries, warn)
	}
	if path != nil {
		path.Allow = s.dirs.allow
		p.classes = bytecode.NewProvider(path)
	}
	return p, nil
}

func (p *project) providers() evidence.Providers { return evidence.Providers{p.classes, p.sources} }

func (p *project) close() {
	p.classes.Close()
	p.sources.Close()
}
