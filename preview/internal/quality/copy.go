package quality

import (
	"slices"

	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/unit"
)

// Copy is one client's copy of an object, as last measured.
type Copy struct {
	Of    *Object // nil if the object was gone before the client got it
	Stale unit.Tick
	Shown value.Vec // where the client shows it, if its class has a position
	Error float64   // the distance from Shown to the truth
	// Values is every field as the client shows it, or nil if that is as it received them. It is valid only
	// during the visit.
	Values []value.Value

	id      unit.ObjectID
	tick    unit.Tick // of the state that the client holds
	seen    unit.Tick // when it was last measured
	lastHad unit.Tick // the last tick on which the server had that state
}

// Alive reports whether the server still has the object. Otherwise there is no truth to measure against.
func (c *Copy) Alive() bool { return c.Of != nil && !c.Of.Gone }

// ReadClient measures each of a client's copies, after ReadServer, and passes it to visit with what the client holds.
func (t *Tracker) ReadClient(client *stage.Client, visit func(*Copy, drive.Copy)) {
	if !client.Present() || client.Side == nil {
		return
	}
	for len(t.copies) <= client.Index {
		t.copies = append(t.copies, nil)
	}
	if slices.ContainsFunc(t.classes, func(c class) bool { return c.estimated }) {
		eyes := t.recentEyes(client, t.now)
		*eyes = t.server.Viewpoint(client.Conn.ID(), *eyes)
	}
	copies := t.copies[client.Index]
	for held := range client.Side.Copies() {
		for len(copies) <= held.Slot {
			copies = append(copies, Copy{})
		}
		c := &copies[held.Slot]
		if c.id != held.Object || c.seen != t.now-1 {
			*c = Copy{Of: t.objects[held.Object], id: held.Object, tick: -1}
		}
		c.Values = nil
		if c.Alive() && len(c.Of.states) > 0 {
			t.measure(client, c, held)
		}
		c.tick, c.seen = held.Tick, t.now
		visit(c, held)
	}
	t.copies[client.Index] = copies
}

func (t *Tracker) measure(client *stage.Client, c *Copy, held drive.Copy) {
	o := c.Of
	arrived, written := held.Tick != c.tick, o.writtenAt == t.now
	switch {
	case o.class.estimated:
		t.followEstimate(client, c, held)
	case arrived:
		t.memory = max(t.memory, min(2*(t.now-held.Tick), mostMemory))
		c.lastHad = t.lastHad(client, o, held)
	case written && o.states[len(o.states)-1].from == t.now, o.class.conditional:
		if t.matches(client, o, held.Fields, o.State()) {
			c.lastHad = t.now
		}
	case c.Stale == 0:
		c.lastHad = t.now
	}
	c.Stale = t.now - c.lastHad

	fields := held.Fields
	if o.class.animated {
		t.scratch = client.Side.Shown(o.ID, t.scratch[:0])
		fields, c.Values = t.scratch, t.scratch
	}
	path := o.Class.Position
	if len(path) == 0 || !arrived && !written && !o.class.animated {
		return
	}
	shown := stage.Get(fields, path)
	c.Shown, c.Error = shown.Vec(), state.Distance(path[len(path)-1].Type, o.truth, shown)
}

// lastHad returns the last tick on which the server had the state that has just reached a client.
func (t *Tracker) lastHad(client *stage.Client, o *Object, held drive.Copy) unit.Tick {
	until := t.now
	for _, s := range slices.Backward(o.states) {
		wasSent := s.from <= held.Tick
		if wasSent && !o.class.conditional || t.matches(client, o, held.Fields, s.fields) {
			return until
		}
		if wasSent {
			break // a field has become due since, and the client lacks it
		}
		until = s.from - 1
	}
	return held.Tick
}

// matches reports whether a client's values equal a state of the server's in every field that is due to it.
func (t *Tracker) matches(client *stage.Client, o *Object, held, server []value.Value) bool {
	for _, f := range o.class.sent {
		if value.Equal(held[f.Index], server[f.Index]) {
			continue
		}
		if f.When == nil || t.server.Due(client.Conn.ID(), o.ID, f) {
			return false
		}
	}
	return true
}
