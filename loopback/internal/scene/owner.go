package scene

import (
	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/design/model"
)

// owner is a client, an object, or neither. It is a name in the scenario, so it holds from whenever that
// client joins or that object is spawned.
type owner struct {
	place *Place
	slot  *slot
}

// list returns the owner's list of what it owns, or nil for no owner.
func (o owner) list() *[]*slot {
	switch {
	case o.place != nil:
		return &o.place.owned
	case o.slot != nil:
		return &o.slot.owned
	}
	return nil
}

func (w *World) ownerFor(who *model.Who, s *slot) owner {
	switch {
	case who == nil:
		return owner{}
	case who.Clients != nil:
		return owner{place: partner(w.placesOf(who), s.index)}
	}
	return owner{slot: partner(w.slotsOf(who), s.index)}
}

func (w *World) setOwner(s *slot, next owner, at model.Pos) {
	if next == s.owner && next == (owner{}) {
		return
	}
	if next != s.owner {
		if list := s.owner.list(); list != nil {
			last := (*list)[len(*list)-1]
			(*list)[s.ownedAt], last.ownedAt = last, s.ownedAt
			*list = (*list)[:len(*list)-1]
		}
		if list := next.list(); list != nil {
			*list, s.ownedAt = append(*list, s), len(*list)
		}
		s.owner = next
	}
	w.applyOwner(s, at)
}

// applyOwner tells the server who owns an object now.
func (w *World) applyOwner(s *slot, at model.Pos) {
	if !s.alive() {
		return
	}
	var current engine.Owner
	p := s.owner.place
	if p != nil && p.Present() {
		current = p.Conn
	} else if s.owner.slot.alive() {
		current = s.owner.slot.object.Engine
	}
	var err error
	w.timed(func() { err = s.object.Engine.SetOwner(current) })
	if err != nil {
		w.Note(at, "%s cannot have that owner: %v", s.name, err)
	}
}

// ownedBy reports whether a client is at the top of an object's chain of owners.
func (w *World) ownedBy(s *slot, p *Place) bool {
	for range len(w.names) { // a longer chain is a circle, which the server refused
		if !s.alive() || s.owner.slot == nil {
			return s.alive() && s.owner.place == p
		}
		s = s.owner.slot
	}
	return false
}
