package engine

import (
	"iter"

	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
)

// shownObjects is the part of a Mirror that follows the shown time.
type shownObjects[T any] struct {
	// byReplica holds each proxy until its removal is shown. By then its id may have a new one.
	byReplica map[*Replica]*Proxy[T]
	proxies   roster[shownProxy[T]]
	bound     binding[T] // with the handlers that HandleShown has set
	fields    []int      // the indexes of those that may be shown other than as they were received
	scratch   []value.Value
	state     T // where Shown works, since a local would escape to the heap
}

type shownProxy[T any] struct{ proxy *Proxy[T] }

func (s shownProxy[T]) listed() bool { return s.proxy.shown }

func newShownObjects[T any](bound binding[T], timeline bool) shownObjects[T] {
	s := shownObjects[T]{byReplica: map[*Replica]*Proxy[T]{}, bound: bound.withoutHandlers()}
	for i, f := range bound.class.Fields {
		if !f.Local && (timeline || f.Smooth || f.Simulate != nil) {
			s.fields = append(s.fields, i)
		}
	}
	return s
}

func (s *shownObjects[T]) drop(r *Replica) {
	p := s.byReplica[r]
	if p != nil {
		p.shown = false
		delete(s.byReplica, r)
	}
}

// AllShown walks the objects to draw, in the order that they appeared. With ClientOptions.Timeline those are the
// ones that existed at the shown time, so it lacks the newest of All, and has some that All has lost. Without, it
// is the same as All.
func (m *Mirror[T]) AllShown() iter.Seq[*Proxy[T]] {
	return func(yield func(*Proxy[T]) bool) {
		m.shown.proxies.all(func(s shownProxy[T]) bool { return yield(s.proxy) })
	}
}

// HandleShown is Handle for a function that runs when the shown time reaches the call's tick, such as one that
// draws an explosion. A call may have both. Without ClientOptions.Timeline, it runs straight after the other.
func (m *Mirror[T]) HandleShown(call string, fn any) error {
	_, err := m.shown.bound.setHandler(call, fn)
	return err
}

func (m *Mirror[T]) show(r *Replica, e drive.Event) {
	p := m.shown.byReplica[r]
	if p != nil && !p.guessed() {
		m.showProxy(p, e)
	}
}

func (m *Mirror[T]) showProxy(p *Proxy[T], e drive.Event) {
	switch e.Kind {
	case drive.Spawned:
		if !p.shown {
			p.shown = true
			m.shown.proxies.add(shownProxy[T]{p})
			p.tell(m.hooks.ShownSpawn)
		}
	case drive.Called:
		m.shown.bound.dispatch(Call[T]{Proxy: p, FromNetwork: true, Tick: e.Tick, call: e.Call, args: e.Args})
	case drive.Removed:
		if e.Reason != drive.TornOff || !p.core.Shown && p.dropped {
			m.shown.drop(p.Replica)
		}
		if m.hooks.ShownRemove != nil {
			m.hooks.ShownRemove(p, RemoveReason(e.Reason))
		}
	case drive.Updated, drive.Estimated, drive.Notified, drive.RoleChanged:
	}
}

// Shown returns what to draw: Get, with each `smooth` field interpolated and each `simulate` field run forward.
// With ClientOptions.Timeline, every field is as it was at the shown time. An object that is predicted is shown as
// Predicted instead, with its `smooth` fields between the last two inputs and its corrections blended.
func (p *Proxy[T]) Shown() T {
	s, core := &p.mirror.shown, p.client.core
	switch {
	case p.prediction != nil && p.Role() != RoleAuthority:
		s.scratch = p.blended(s.scratch)
	case len(s.fields) > 0 && core.Follows(p.core):
		s.scratch = core.Shown(p.core, s.scratch[:0])
	default:
		return p.state
	}
	s.state = p.Predicted()
	for _, i := range s.fields {
		f := s.bound.class.Fields[i]
		if f.Smooth || f.Simulate != nil || !value.Identical(s.scratch[i], p.core.Values[i]) {
			p.store(&s.state, i, s.scratch[i])
		}
	}
	return s.state
}
