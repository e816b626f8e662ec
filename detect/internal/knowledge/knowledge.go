// Package knowledge holds, as data, what each kind of fact means and what to say about each cause.
// docs/engine.md describes the files. Each is decoded when it is first needed, which keeps start-up short.
package knowledge

import (
	"fmt"
	"io/fs"
	"sync"
)

// Bases lists the kinds of evidence, from the cheapest to the most telling. The files of each start with its name.
var Bases = []string{"frames", "messages", "source", "classes", "values"}

// A document is one file of kinds.
type document struct {
	Roles map[string]Selector `json:"roles"`
	Kinds []*Kind             `json:"kinds"`
}

var documents = func() map[string]func() *document {
	byBasis := make(map[string]func() *document, len(Bases))
	for _, basis := range Bases {
		byBasis[basis] = sync.OnceValue(func() *document { return readBasis(basis) })
	}
	return byBasis
}()

func readBasis(basis string) *document {
	names, _ := fs.Glob(files, basis+"*.yaml") // fails only for a malformed pattern
	all := &document{Roles: map[string]Selector{}}
	for _, name := range names {
		part := decode[document](name)
		all.Kinds = append(all.Kinds, part.Kinds...)
		for role, selector := range part.Roles {
			all.Roles[role] = selector
		}
	}
	for _, kind := range all.Kinds {
		kind.Basis = basis
	}
	return all
}

// Preload decodes what every diagnosis needs. That takes a millisecond or two, which a caller can spend beside other work.
func Preload() {
	Kinds("frames")
	Kinds("messages")
	Judging()
}

// Kinds returns the kinds of fact of one basis, in the order of their files.
func Kinds(basis string) []*Kind {
	if read, known := documents[basis]; known {
		return read().Kinds
	}
	return nil
}

// KindOf returns nil for a kind that this release does not know.
func KindOf(basis, id string) *Kind {
	for _, kind := range Kinds(basis) {
		if kind.ID == id {
			return kind
		}
	}
	return nil
}

// Role returns the frames that play a role.
func Role(name string) Selector {
	role, known := documents["frames"]().Roles[name]
	if !known {
		panic(fmt.Sprintf("embedded knowledge: no role %q", name))
	}
	return role
}
