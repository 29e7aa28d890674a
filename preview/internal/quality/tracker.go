// Package quality measures what a design's savings cost: how stale each client's copies are, and how far from the
// truth. It compares the values on both sides after every tick, and trusts no queue or acknowledgement.
//
// Staleness is how long ago the server last had the state that the client holds, judged by the fields that are due
// to that client. Error is the distance from where the client shows an object to where the game has it.
package quality

import (
	"slices"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// The bounds on how many ticks of the server's past states are kept. The tracker keeps as many as updates have been
// seen to take on their way.
const (
	leastMemory unit.Tick = 16
	mostMemory  unit.Tick = 256
)

// Tracker follows the server's states and the clients' copies through a run.
type Tracker struct {
	run     stage.Run
	server  drive.Server
	classes []class
	objects map[unit.ObjectID]*Object
	copies  [][]Copy            // by client index, and then by drive.Copy.Slot
	eyes    [][]trace.Viewpoint // by client index, and then by tick modulo mostMemory; only for `accuracy`
	now     unit.Tick
	memory  unit.Tick

	reported []unit.ObjectID
	written  []*Object
	scratch  []value.Value
}

// class is what comparing needs to know of a class.
type class struct {
	sent        []*model.Field
	conditional bool   // some field has a condition
	spawned     bool   // the run has had an object of it
	changed     []bool // by field index: some object's value has changed since its creation
	estimated   bool   // some field has `accuracy`
	animated    bool   // a client shows some field otherwise than it received it
}

// Watch starts on a run that has not begun.
func Watch(run stage.Run) *Tracker {
	t := &Tracker{run: run, objects: map[unit.ObjectID]*Object{}, memory: leastMemory}
	_, t.server = run.Server()
	for _, c := range run.Design().Classes {
		sent := slices.DeleteFunc(slices.Clone(c.Fields), func(f *model.Field) bool { return !f.Sent() })
		t.classes = append(t.classes, class{
			sent:        sent,
			changed:     make([]bool, len(c.Fields)),
			conditional: slices.ContainsFunc(sent, func(f *model.Field) bool { return f.When != nil }),
			estimated:   slices.ContainsFunc(sent, func(f *model.Field) bool { return f.Accuracy != nil }),
			animated:    slices.ContainsFunc(c.Fields, func(f *model.Field) bool { return f.Smooth || f.Simulate != nil }),
		})
	}
	t.server.OnWrite(func(id unit.ObjectID) { t.reported = append(t.reported, id) })
	run.Observe(stage.Observer{Object: func(o *stage.Object) {
		if o.Gone {
			delete(t.objects, o.ID)
		} else {
			t.classes[o.Class.Index].spawned = true
			t.objects[o.ID] = &Object{Object: o, class: &t.classes[o.Class.Index], writtenAt: -1}
		}
	}})
	return t
}

// ReadServer takes in the server's side of the tick just played. It returns the living objects that may have
// changed, in a slice that is valid until the next call.
func (t *Tracker) ReadServer(tick unit.Tick) []*Object {
	t.now, t.written = tick, t.written[:0]
	for _, id := range t.reported {
		o := t.objects[id]
		if o == nil || o.writtenAt == tick {
			continue
		}
		t.scratch = t.server.State(id, t.scratch[:0])
		o.write(tick, t.scratch, t.memory)
		t.written = append(t.written, o)
	}
	t.reported = t.reported[:0]
	return t.written
}

// Sample measures the tick just played, and adds every client's copies to totals.
func (t *Tracker) Sample(tick unit.Tick, totals Totals) {
	t.ReadServer(tick)
	for _, c := range t.run.Clients() {
		t.ReadClient(c, func(held *Copy, _ drive.Copy) {
			if held.Alive() {
				totals.Add(held.Of.Class, held.Stale, held.Error)
			}
		})
	}
}

// NeverExercised names, as "Class.member", the sent fields that have not changed on any object and the calls that
// wasSent denies. It leaves out classes that the run has had no object of.
func (t *Tracker) NeverExercised(wasSent func(call string) bool) (names []string) {
	for _, c := range t.run.Design().Classes {
		seen := &t.classes[c.Index]
		if !seen.spawned || c.Role == model.RoleNone {
			continue
		}
		for _, f := range seen.sent {
			if !seen.changed[f.Index] {
				names = append(names, c.Name+"."+f.Name)
			}
		}
		for _, call := range c.Calls {
			if !wasSent(c.Name + "." + call.Name) {
				names = append(names, c.Name+"."+call.Name)
			}
		}
	}
	return names
}
