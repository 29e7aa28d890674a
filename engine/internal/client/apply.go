package client

import (
	"cmp"
	"errors"
	"slices"

	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// maxEarlyCalls bounds the reliable calls that wait for their objects. A server sends those spawns first.
const maxEarlyCalls = 1 << 16

var errEarlyCalls = errors.New("too many calls are for objects that were never spawned")

// change is what a packet did to one object.
type change struct {
	replica *Replica
	spawn   bool
	newRole bool
	quiet   bool   // only its estimates moved, so no hook runs
	fields  [2]int // its range of events.fields and events.old
}

// events holds what the game has yet to be told. It is told only once the whole packet has been applied.
type events struct {
	changes         []change
	fields          []int
	old             []value.Value
	before          []value.Value  // scratch: an object's values before the change
	fresh, ownFresh state.FieldSet // scratch
}

// apply lets a packet take effect: all its states, then their events, then calls, then removals.
func (c *Client) apply() error {
	p := &c.packet
	if p.header.Tick != c.estimates.tick {
		c.reportEstimates()
	}
	loose := len(p.calls)
	for i := range p.pieces {
		read := c.readCallMessage
		if p.pieces[i].Stream == wire.StateStream {
			read = c.readStateMessage
		}
		if err := c.inbound[p.pieces[i].Stream].Add(&p.pieces[i], read); err != nil {
			return err
		}
	}

	for _, in := range p.states {
		if in.spawn {
			c.enter(in)
			c.markReferrers(in.replica.ID)
		}
	}
	for _, in := range p.states {
		c.take(in)
	}
	c.moveEstimates()
	c.refreshStale()
	c.tell()

	for _, in := range p.states {
		if in.spawn {
			c.runEarly(in.replica.ID)
		}
	}
	for _, calls := range [...][]wire.Call{p.calls[loose:], p.calls[:loose]} {
		for _, call := range calls {
			c.run(call)
		}
	}
	for _, removal := range p.removals {
		c.remove(removal)
	}
	c.refreshStale()
	c.tell()
	if c.earlyCalls > maxEarlyCalls {
		return errEarlyCalls
	}
	return nil
}

// enter puts a new object in the books, with its fields at their defaults.
func (c *Client) enter(in incoming) {
	r, class := in.replica, in.replica.sent
	r.Attached, r.state = true, class.newState()
	copy(r.state.Words, class.Default.Words)
	copy(r.state.Blobs, class.Default.Blobs)
	received := make([]value.Value, len(class.Model.Fields))
	for i, f := range class.Model.Fields {
		received[i] = f.Type.Default
		if f.Sent() {
			received[i] = class.Dequantize(c.context, i, r.state)
		}
	}
	r.asSent = fieldValues{received, received}
	if len(class.referring) > 0 {
		r.asSent.values = slices.Clone(received)
	}
	r.startValues()
	more := int(in.slot) + 1 - len(c.slots)
	if more > 0 {
		c.slots = append(c.slots, make([]*Replica, more)...)
	}
	c.slots[in.slot] = r
	if !r.hidden() {
		c.objects[r.ID] = r
	}
}

// take applies a state.
func (c *Client) take(in incoming) {
	r, s, class, e := in.replica, in.snapshot, in.replica.sent, &c.packet.events
	e.before = append(e.before[:0], r.Values...)
	e.fresh = append(e.fresh[:0], s.Fields...) // the fields that have become due
	if !in.spawn {
		for i, word := range r.snapshots[len(r.snapshots)-1].Fields {
			e.fresh[i] &^= word
		}
	}
	newIDs := in.spawn
	for _, i := range class.Sent {
		if s.Fields.Has(i) && !class.Equal(i, r.state, s.State) {
			class.CopyField(i, r.state, s.State)
			r.asSent.received[i] = class.Dequantize(c.context, i, r.state)
			r.asSent.values[i] = r.asSent.received[i]
			newIDs = newIDs || slices.Contains(class.referring, class.Model.Fields[i])
		}
	}
	newRole := !in.spawn && r.Role != s.standing.Role()
	if s.teleport > 0 && s.teleport > r.snapshots[len(r.snapshots)-1].Tick {
		r.Teleported = s.Tick
	}
	r.Role, r.Owned, r.Tick = s.standing.Role(), s.standing.Owner, s.Tick
	if class.input != nil {
		r.dropConfirmed()
	}
	r.keep(s, c.packet.header.Base)
	if len(class.estimates) > 0 && !r.hidden() {
		c.takeLines(r, s)
	}
	if len(class.referring) > 0 && (newIDs || r.stale) {
		c.resolve(r, newIDs)
	}
	c.settle(change{replica: r, spawn: in.spawn, newRole: newRole})
}

// refreshStale resolves again the references to objects that have come or gone.
func (c *Client) refreshStale() {
	slices.SortFunc(c.stale, func(a, b *Replica) int { return cmp.Compare(a.ID, b.ID) })
	for _, r := range c.stale {
		c.refresh(r)
	}
	clear(c.stale)
	c.stale = c.stale[:0]
}

func (c *Client) refresh(r *Replica) {
	if !r.stale {
		return
	}
	e := &c.packet.events
	e.before, e.fresh = append(e.before[:0], r.Values...), e.fresh[:0]
	c.resolve(r, false)
	c.settle(change{replica: r})
}

// settle works out what follows from an object's received values, and notes how they differ from before.
func (c *Client) settle(ch change) {
	r, sent, e := ch.replica, ch.replica.sent, &c.packet.events
	if len(sent.derived) > 0 {
		sent.Derive(c.context, r.asSent.received)
	}
	if len(sent.referring) > 0 {
		sent.Derive(c.context, r.asSent.values)
	}
	if r.hidden() {
		return
	}
	if sent.mapping != nil {
		r.convert(e, ch.spawn)
	}
	ch.fields[0] = len(e.fields)
	for i, f := range r.class.Model.Fields {
		if len(e.fresh) > 0 && e.fresh.Has(i) || ch.spawn && f.Derive != nil && !f.Local ||
			!f.Local && !same(r.Values[i], e.before[i]) {
			e.fields, e.old = append(e.fields, i), append(e.old, e.before[i])
		}
	}
	ch.fields[1] = len(e.fields)
	c.record(r)
	if ch.spawn || ch.newRole || ch.fields[1] > ch.fields[0] {
		e.changes = append(e.changes, ch)
	}
}

// same compares two values of a field. A custom one is dequantized anew only when it has changed.
func same(a, b value.Value) bool { return value.Identical(a, b) || a.Go() == nil && value.Equal(a, b) }

func (c *Client) emit(r *Replica, e drive.Event) {
	e.Object, e.Class, e.Role, e.Values = r.ID, r.class.Model, r.Role, r.Values
	if e.Kind != drive.Called {
		e.Tick = r.Tick
	}
	c.config.Game.Tell(r, e)
	switch e.Kind {
	case drive.Spawned, drive.Called:
		c.showAt(e.Tick, r, e)
	case drive.Removed:
		c.showAt(c.packet.header.Tick, r, e)
	case drive.Updated, drive.Estimated, drive.Notified, drive.RoleChanged:
	}
}

// tell reports the changes, spawns first. The game's copies have all of them before it hears of any.
func (c *Client) tell() {
	e := &c.packet.events
	for _, ch := range e.changes {
		c.config.Game.Store(ch.replica, e.fields[ch.fields[0]:ch.fields[1]])
	}
	for _, ch := range e.changes {
		if ch.spawn {
			c.emit(ch.replica, drive.Event{Kind: drive.Spawned, Changed: e.fields[ch.fields[0]:ch.fields[1]]})
		}
	}
	for _, ch := range e.changes {
		if !ch.spawn && !ch.quiet && ch.fields[1] > ch.fields[0] {
			c.emit(ch.replica, drive.Event{Kind: drive.Updated, Changed: e.fields[ch.fields[0]:ch.fields[1]]})
		}
		if ch.newRole {
			c.emit(ch.replica, drive.Event{Kind: drive.RoleChanged})
		}
	}
	for _, ch := range e.changes {
		for i := ch.fields[0]; i < ch.fields[1] && !ch.spawn && !ch.quiet; i++ {
			r := ch.replica
			f := r.class.Model.Fields[e.fields[i]]
			if f.Notify && !same(r.Values[f.Index], e.old[i]) {
				c.emit(r, drive.Event{Kind: drive.Notified, Field: f, Old: e.old[i]})
			}
		}
	}
	clear(e.changes)
	e.changes, e.fields, e.old = e.changes[:0], e.fields[:0], e.old[:0]
}

func (c *Client) run(call wire.Call) {
	r := c.objects[call.Object]
	switch {
	case !c.knows(call):
		c.Port.TraceCall(call.Event(), trace.CallUnknown)
	case r == nil && call.Call.Reliable:
		c.early[call.Object] = append(c.early[call.Object], call)
		c.earlyCalls++
	case r == nil || !r.Attached || r.sent.Class != call.Class:
		c.Port.Stats.CallsDropped++
		c.Port.TraceCall(call.Event(), trace.CallGone)
	default:
		for i, arg := range call.Call.Args.Fields {
			call.Args[i], _ = withKnownRefs(arg.Type, call.Args[i], func(id unit.ObjectID) bool { return c.objects[id] != nil })
		}
		c.Port.TraceCall(call.Event(), trace.CallRan)
		own, args := r.ownCall(call)
		c.emit(r, drive.Event{Kind: drive.Called, Call: own, Args: args, Tick: call.Tick})
	}
}

func (c *Client) runEarly(id unit.ObjectID) {
	calls := c.early[id]
	delete(c.early, id)
	c.earlyCalls -= len(calls)
	for _, call := range calls {
		c.run(call)
	}
}

func (c *Client) remove(removal removal) {
	r := c.slots[removal.slot]
	c.refresh(r) // its last state shows the removals before its own
	c.tell()
	c.slots[removal.slot], r.Attached = nil, false
	r.sent.spare, r.snapshots = append(r.sent.spare, r.snapshots...), nil
	c.unfile(r)
	r.stale = false
	if r.hidden() {
		return
	}
	if removal.reason == drive.TornOff {
		r.Role = model.RoleAuthority
	} else {
		delete(c.objects, r.ID)
		c.markReferrers(r.ID)
	}
	c.emit(r, drive.Event{Kind: drive.Removed, Reason: removal.reason})
}

// Forget drops a torn-off object, and reports whether r was one. References to it are null after the next Receive.
func (c *Client) Forget(r *Replica) bool {
	if r.Attached || c.objects[r.ID] != r {
		return false
	}
	delete(c.objects, r.ID)
	c.markReferrers(r.ID)
	r.forgotten = true
	if r.RemovalShown {
		c.setShown(r, false)
	}
	return true
}
