// Package selection holds the one selection that all of the editor's panels share. It is used on the UI
// goroutine only.
package selection

import (
	"slices"

	"github.com/repwright/repwright/internal/unit"
)

// Item names something in a design by the keys that lead to it in the file, such as classes, Pawn, fields,
// health. A place in a list is its index in decimal. The empty Item is the design itself.
type Item []string

// Class names a class.
func Class(name string) Item { return Item{"classes", name} }

// Field names a class's field. The class may be one that inherits it.
func Field(class, name string) Item { return Item{"classes", class, "fields", name} }

// Call names a class's call. The class may be one that inherits it.
func Call(class, name string) Item { return Item{"classes", class, "calls", name} }

// Class returns the class that the item is or lies in, or "".
func (i Item) Class() string { return i.under(0, "classes") }

// Field returns the class's field that the item is, or "".
func (i Item) Field() string { return i.inClass("fields") }

// Call returns the call that the item is or lies in, or "".
func (i Item) Call() string { return i.inClass("calls") }

// Scenario returns the scenario that the item is or lies in, or "".
func (i Item) Scenario() string { return i.under(0, "scenarios") }

func (i Item) inClass(key string) string {
	if i.Class() == "" {
		return ""
	}
	return i.under(2, key)
}

func (i Item) under(at int, key string) string {
	if len(i) > at+1 && i[at] == key {
		return i[at+1]
	}
	return ""
}

// Change says which parts of the selection changed.
type Change uint8

// The parts of the selection.
const (
	ItemChanged Change = 1 << iota
	ObjectChanged
	ClientChanged
	TickChanged
)

// Selection is what the user is looking at. Its zero value selects nothing and is ready for use.
type Selection struct {
	item      Item
	object    string
	client    string
	tick      unit.Tick
	listeners []listener
}

type listener struct {
	parts  Change
	notify func()
}

// Listen calls notify after each change to one of the given parts.
func (s *Selection) Listen(parts Change, notify func()) {
	s.listeners = append(s.listeners, listener{parts, notify})
}

// Item returns the selected part of the design.
func (s *Selection) Item() Item { return s.item }

// Object returns the name of the selected object of the run, or "". A name outlasts edits and respawns.
func (s *Selection) Object() string { return s.object }

// Client returns the name of the selected client, or "".
func (s *Selection) Client() string { return s.client }

// Tick returns the time cursor.
func (s *Selection) Tick() unit.Tick { return s.tick }

// SetItem selects a part of the design.
func (s *Selection) SetItem(item Item) {
	if !slices.Equal(s.item, item) {
		s.item = slices.Clone(item)
		s.changed(ItemChanged)
	}
}

// SetObject selects an object of the run by its name; "" selects none.
func (s *Selection) SetObject(name string) { set(s, &s.object, name, ObjectChanged) }

// SetClient selects a client by its name.
func (s *Selection) SetClient(name string) { set(s, &s.client, name, ClientChanged) }

// SetTick moves the time cursor.
func (s *Selection) SetTick(tick unit.Tick) { set(s, &s.tick, tick, TickChanged) }

func set[T comparable](s *Selection, part *T, to T, change Change) {
	if *part != to {
		*part = to
		s.changed(change)
	}
}

func (s *Selection) changed(change Change) {
	for _, l := range s.listeners {
		if l.parts&change != 0 {
			l.notify()
		}
	}
}
