// Package keys is the table of everything that a design file can say: each key of each map, with what it holds, its
// default, its bounds and its help, and each built-in type.
//
// The loader, the editor's forms, the tuner and schema/design.schema.json all read this table, so they cannot
// disagree. To add a key:
//
//  1. Add it to its Map here, and to the model.
//  2. Read it in the loader, as in `s.Number("speed")`, which applies its default and bounds.
//  3. Show it in its form, as in `b.keyRows("speed")`.
//  4. Run `go generate ./schema`, and describe it in the manual.
package keys

import (
	"cmp"
	"slices"
)

// Key is one key of a map.
type Key struct {
	Name  string
	Holds Shape
	Label string // in a form
	Help  string // whole sentences

	Default  string // the value when the key is absent, as a YAML scalar; "" if there is none
	Absent   string // what its absence means, in words, where that is clearer than Default
	Required bool

	// For lists the variants of the map that take this key: kinds of type, of motion and so on. Nil means all.
	// A key whose bounds or default depend on the variant has one entry for each.
	For []string
}

// Hint returns what an empty box shows for the key.
func (k Key) Hint() string { return cmp.Or(k.Absent, k.Default) }

// AppliesTo reports whether a variant of the key's map takes it.
func (k Key) AppliesTo(variant string) bool { return k.For == nil || slices.Contains(k.For, variant) }

// Map is a map whose keys the format defines.
type Map struct {
	Name  string // what a Shape and the JSON Schema call it
	What  string // what a message calls it: "a class"
	Short string // the key that a single word in the map's place stands for, as `type` in `health: int`
	Keys  []Key

	names []string
}

// Maps lists every Map.
var Maps []*Map

// define completes a map and adds it to Maps.
func define(m Map) *Map {
	for _, key := range m.Keys {
		if !slices.Contains(m.names, key.Name) {
			m.names = append(m.names, key.Name)
		}
	}
	Maps = append(Maps, &m)
	return &m
}

// Named returns the map that has this Name, or nil.
func Named(name string) *Map {
	for _, m := range Maps {
		if m.Name == name {
			return m
		}
	}
	return nil
}

// Names returns the name of every key, once each. The caller must not change the list.
func (m *Map) Names() []string { return m.names }

// Has reports whether any variant of the map takes a key.
func (m *Map) Has(name string) bool { return slices.Contains(m.names, name) }

// Key returns the key as a variant takes it, or else the first key of that name. It panics if the map has no such
// key, which is a mistake in the program: names from a file are first tested with Has.
func (m *Map) Key(name, variant string) *Key {
	var first *Key
	for i := range m.Keys {
		key := &m.Keys[i]
		if key.Name != name {
			continue
		}
		if key.AppliesTo(variant) {
			return key
		}
		first = cmp.Or(first, key)
	}
	if first == nil {
		panic("keys: " + m.What + " has no key " + name)
	}
	return first
}

// Takes reports whether a variant of the map takes a key.
func (m *Map) Takes(name, variant string) bool {
	return m.Has(name) && m.Key(name, variant).AppliesTo(variant)
}

// Options returns the names of the keys that a variant takes, less those that every variant takes.
func (m *Map) Options(variant string) []string {
	var names []string
	for _, key := range m.Keys {
		if slices.Contains(key.For, variant) {
			names = append(names, key.Name)
		}
	}
	return names
}

// doc is the key that every declaration takes.
var doc = Key{Name: "doc", Holds: Text, Label: "Doc", Help: "A note for your team. It goes into exported code as a comment."}
