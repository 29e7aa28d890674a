// Package feed is the server's side of one connection's state: which objects the client has, which states of
// them it holds, and what to send it next.
//
// The channel reports the exact fate of every packet, so the feed mirrors the client: for each object, the
// last few states that the client has acknowledged, and the last few that were sent. An update is coded
// against one list or the other, and the block that it goes in tells the client which.
//
// The objects that go on every tick share their books: see cohort.go.
package feed

import (
	"slices"

	"github.com/repwright/repwright/engine/internal/bitset"
	"github.com/repwright/repwright/engine/internal/channel"
	"github.com/repwright/repwright/engine/internal/condition"
	"github.com/repwright/repwright/engine/internal/rewind"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/engine/internal/world"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// phase is how far an object has got on the client.
type phase uint8

const (
	vacant   phase = iota
	unborn         // its spawn is unsent, or was lost
	spawning       // its spawn is in flight
	live
	// From here on its removal has been sent once, and that is never taken back.
	removing
	tearing // the removal tells the client to keep its copy
)

// lastUpdate is what has to be remembered of an object's last update.
type lastUpdate uint8

const (
	lastUsual   lastUpdate = iota
	lastOverdue            // it was overdue when it was sent
	lastLost
)

// replica is one object on one client. It fills two cache lines.
type replica struct {
	object *world.Object
	due    condition.Due
	acked  baselines

	// dueSince is the low bits of the tick of the last state that was sent under other conditions than the one before.
	dueSince uint32

	rated     bool
	estimated bool // the client carries some fields on by itself, and it has a picture

	flying   uint16 // spawns and updates whose fate is unknown
	doubted  uint8  // how many more states must be sent before sent holds none that is known to be lost
	phase    phase
	relevant bool
	large    bool // its last record did not fit in a packet
	streamed bool // a record of it is on the state stream; nothing else of it is sent meanwhile
	last     lastUpdate
	called   bool // a reliable call needs the spawn, relevant or not
	initial  bool // it is part of the first sync

	sent  baselines
	built float64 // its priority so far
	won   float32 // its priority when it was last sent; until its spawn has been sent, its score
	since uint32  // the low bits of the tick when it began to wait; valid while built is not 0

	factor float32 // from its prioritizer; 0 until scored
	calls  int32   // reliable ones on the call stream, that are on it or name it
	paced  float64 // the tick that its rate counts the last update at
}

// waited returns how long the object has had something unsent.
func (r *replica) waited(now unit.Tick) unit.Tick {
	if r.built == 0 {
		return 0
	}
	return unit.Tick(uint32(now) - r.since)
}

// Feed is one client's.
type Feed struct {
	Port   *channel.Port
	Viewer *world.Viewer
	Budget channel.Budget
	// Deferred counts the ticks that its objects have waited, while its Writer has Counts.
	Deferred int64
	// Receipts is nil unless some class has `history`.
	Receipts *rewind.Receipts

	world     *world.World
	replicas  []replica
	cohort    cohort
	vacant    bitset.Set[wire.Slot]
	vacancies int
	occupied  wire.Slot // no slot below this one is vacant
	census    census
	leaving   bitset.Set[wire.Slot] // their removal is to be sent when they are ready
	volatile  bitset.Set[wire.Slot] // their conditions read the views
	chained   int                   // updates in flight that were coded against sent states

	calls, states channel.Sender
	loose         channel.Loose
	spareHolds    []*callHold
	pins          map[wire.Slot]*pin
	pictures      pictures
	estimatesMove bool // as of the last tick
	// How far calls, and large states, are ahead of their share of the budget.
	callLead, stateLead unit.Bits
	overdueCredit       [lineCount]unit.Bits
	// surcharge is added to the size of each record while the usual sizes prove too small.
	surcharge unit.Bits

	closing     closingStage
	flush       bool // the next tick ignores the budget, if calls are owed
	final       bool // no tick follows the next
	ignoreHolds bool

	unsynced int // objects of the first sync that the client is not known to have
	sync     syncStage
	cursors  []cursor // by prioritizer
	cutoff   int      // how many were sent when the budget last ran out
	front    float64  // a spawn with less priority waits behind: see crowd.go
	pair     *world.Pair
	end      *wire.End
	warmed   int64 // keeps the compiler from dropping the reads that warm the cache
}

type syncStage uint8

const (
	gathering syncStage = iota // its first tick has not been written
	syncing
	synced
)

// New returns the feed of a client that has nothing yet.
func New(w *world.World, v *world.Viewer, port *channel.Port, budget channel.Budget) *Feed {
	return &Feed{
		Port: port, Viewer: v, Budget: budget, Receipts: w.NewReceipts(), world: w, pair: w.NewPair(), pins: map[wire.Slot]*pin{},
		calls: channel.Sender{Stream: wire.CallStream}, states: channel.Sender{Stream: wire.StateStream},
	}
}

// SetRelevant takes a new answer from the relevance rules.
func (f *Feed) SetRelevant(o *world.Object, relevant bool, step trace.Step) {
	watcher := o.Watcher(f.Viewer)
	if watcher == nil {
		watcher = f.admit(o)
		if watcher == nil {
			return
		}
	}
	slot, r := watcher.Slot, f.replica(watcher.Slot)
	watcher.Relevant, r.relevant = relevant, relevant
	hooks := f.Port.Hooks
	if hooks != nil && hooks.Relevance != nil {
		hooks.Relevance(o.ID, relevant, step)
	}
	if !relevant {
		// Nothing is due any more. A destroyed object's last state is still owed to a spawn that a call needs.
		watcher.Due = 0
		if r.estimated {
			f.unwatch(slot)
		}
		if o.Fate != world.Destroyed || step != trace.StepGone {
			r.due = 0
		}
		f.dismiss(slot)
		return
	}
	if r.phase < removing {
		f.leaving.Remove(slot)
	}
	f.Recheck(watcher, o)
}

// Reserve makes room for that many more objects.
func (f *Feed) Reserve(more int) {
	more -= f.vacancies
	if len(f.replicas)+more > cap(f.replicas) {
		f.replicas = slices.Grow(f.replicas, max(more+more/8, len(f.replicas)/2))
	}
}

func (f *Feed) admit(o *world.Object) *world.Watcher {
	var slot wire.Slot
	if f.vacancies > 0 {
		slot, _ = f.vacant.FirstFrom(f.occupied)
		f.vacancies--
	} else {
		slot = wire.Slot(len(f.replicas))
		if slot == wire.MaxSlots {
			f.end = wire.Ended(wire.Overflow, "more than %d objects are relevant", wire.MaxSlots)
			return nil
		}
		f.replicas = append(f.replicas, replica{})
		if slot%channel.GroupSize == 0 {
			f.Viewer.Outboxes = append(f.Viewer.Outboxes, world.Outbox{})
		}
		for _, set := range [...]*bitset.Set[wire.Slot]{&f.vacant, &f.leaving, &f.volatile, &f.Viewer.Stale, &f.Viewer.Drifting} {
			set.Grow(slot)
		}
	}
	f.vacant.Remove(slot)
	f.occupied = slot + 1
	f.census.living++
	r := &f.replicas[slot]
	*r = replica{
		object: o, initial: f.sync == gathering,
		rated: o.Class.Model.Rate != nil,
	}
	r.reset()
	if r.initial {
		f.unsynced++
	}
	if o.Class.Conditions.Reads.Inputs&model.NetViews != 0 {
		f.volatile.Add(slot)
	}
	f.startPicture(r, slot)
	watcher := f.world.Watch(o, f.Viewer, slot)
	watcher.Estimates = r.estimated
	return watcher
}

// reset readies a replica for a spawn.
func (r *replica) reset() {
	r.phase, r.acked, r.sent = unborn, baselines{base: nothing}, baselines{base: nothing}
}

// dismiss starts an irrelevant object on its way out.
func (f *Feed) dismiss(slot wire.Slot) {
	r := &f.replicas[slot]
	if r.streamed && (!r.called || r.due == 0) {
		f.states.Withdraw(slot)
	}
	switch {
	case r.phase == unborn && !r.called:
		f.release(slot)
	case r.phase == unborn:
		f.Viewer.Stale.Add(slot)
		f.leaving.Add(slot)
	case r.phase < removing:
		f.leaving.Add(slot)
	}
}

func (f *Feed) release(slot wire.Slot) {
	r := &f.replicas[slot]
	f.settleInitial(r)
	f.census.release(r.object)
	if r.estimated {
		f.unwatch(slot)
	}
	f.world.Unwatch(r.object, f.Viewer)
	*r = replica{}
	f.occupied = min(f.occupied, slot)
	f.vacant.Add(slot)
	f.vacancies++
	f.leaving.Remove(slot)
	f.volatile.Remove(slot)
	f.Viewer.Stale.Remove(slot)
}

func (f *Feed) settleInitial(r *replica) {
	if r.initial {
		r.initial = false
		f.unsynced--
	}
}

// Recheck runs an object's conditions again. A field that becomes due, or a new role, has to be sent.
func (f *Feed) Recheck(watcher *world.Watcher, o *world.Object) {
	r := &f.replicas[watcher.Slot]
	if !watcher.Relevant && r.due == 0 {
		return
	}
	due := o.Class.Conditions.OfPair(f.pair.Set(o, f.Viewer), o.Due)
	if due != r.due {
		r = f.replica(watcher.Slot)
	}
	if due&^r.due != 0 || (due^r.due)&condition.Standing != 0 {
		f.Viewer.Stale.Add(watcher.Slot)
	}
	if r.estimated && (due != r.due || o.Teleported == f.world.Tick) {
		f.Viewer.Drifting.Add(watcher.Slot)
	}
	watcher.Due, r.due = due, due
	if r.streamed {
		f.recheckTransfer(watcher.Slot)
	}
}

// dueInSpawn is r.due with `net.initial` true.
func (f *Feed) dueInSpawn(pair *world.Pair, r *replica) condition.Due {
	o := r.object
	if r.due == 0 || o.Class.Conditions.Reads.Inputs&model.NetInitial == 0 {
		return r.due
	}
	env := pair.Set(o, f.Viewer)
	env.Net |= model.NetInitial
	return o.Class.Conditions.OfPair(env, o.Due)
}

// RecheckClient runs again the conditions that may have changed on the client's account.
func (f *Feed) RecheckClient() {
	recheck := func(slot wire.Slot) {
		o := f.replicas[slot].object
		if o != nil {
			f.Recheck(o.Watcher(f.Viewer), o)
		}
	}
	if !f.Viewer.Changed {
		for slot := range f.volatile.All() {
			recheck(slot)
		}
	} else if f.sync != gathering {
		for slot := range f.replicas {
			recheck(wire.Slot(slot))
		}
	}
}

// End takes the news that an object, which the client watches, was destroyed or torn off on this tick.
func (f *Feed) End(o *world.Object) {
	watcher := o.Watcher(f.Viewer)
	switch {
	case !watcher.Relevant:
	case o.Fate == world.Destroyed:
		f.SetRelevant(o, false, trace.StepGone)
	case f.replica(watcher.Slot).phase < removing:
		f.leaving.Add(watcher.Slot)
		if watcher.Estimates { // its last state is exact
			f.Viewer.Drifting.Add(watcher.Slot)
		}
	}
}

// Buried takes the news that an ended object is kept in memory for this client.
func (f *Feed) Buried(o *world.Object) { f.census.end(o) }

// Failure returns why the connection has to end, if the feed has found a cause. It ends each tick.
func (f *Feed) Failure(maxPendingBytes int) *wire.End {
	f.census.mostLiving = max(f.census.mostLiving, f.census.living)
	switch {
	case f.calls.PendingBytes() > maxPendingBytes:
		return wire.Ended(wire.Overflow, "%d bytes of reliable calls are waiting, and the limit is %d", f.calls.PendingBytes(), maxPendingBytes)
	case f.closing == lingering: // it gets no new object, so those that it keeps in memory are bounded already
	case f.census.backlogBytes() > maxPendingBytes:
		return wire.Ended(wire.Overflow, "%d objects that have ended are waiting to be sent, and take more than the limit of %d bytes",
			f.census.ended, maxPendingBytes)
	}
	return f.end
}

// Settled reports whether the client has acknowledged everything that is due to it.
func (f *Feed) Settled() bool {
	return f.sync == synced && !f.Port.Unresolved() && f.Viewer.Stale.Empty() && f.leaving.Empty() && !f.estimatesMove &&
		f.calls.Idle() && f.states.Idle() && f.loose.Idle()
}
