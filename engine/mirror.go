package engine

import (
	"iter"

	"github.com/repwright/repwright/engine/internal/bind"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
)

// RemoveReason is why an object left replication on a client.
type RemoveReason uint8

// The reasons.
const (
	Destroyed  = RemoveReason(drive.Destroyed)  // the server destroyed it
	Irrelevant = RemoveReason(drive.Irrelevant) // it may come again, with the same id and a new Proxy
	TornOff    = RemoveReason(drive.TornOff)    // the client keeps its copy, with authority
	Withdrawn  = TornOff + 1                    // it was a predicted spawn that the server did not make
)

// String returns the reason as a log writes it.
func (r RemoveReason) String() string {
	if r == Withdrawn {
		return "withdrawn"
	}
	return drive.Reason(r).String()
}

// Hooks are what a client's code hears of a class's objects. Each may be nil. They run inside Client.Receive.
type Hooks[T any] struct {
	Spawn      func(*Proxy[T])
	Update     func(*Proxy[T]) // after an update is applied whole, and before its notifies
	RoleChange func(*Proxy[T])
	Remove     func(*Proxy[T], RemoveReason)

	// These run when the object enters and leaves what is drawn. With ClientOptions.Timeline that is when the shown
	// time reaches the spawn or the removal. Without, it is straight after Spawn and Remove.
	ShownSpawn  func(*Proxy[T])
	ShownRemove func(*Proxy[T], RemoveReason)

	// NotifyOnSpawn also runs every notify straight after Spawn, with the field's default as its old value and all
	// items as added. A notify that is added later runs at once for the objects that are there.
	NotifyOnSpawn bool
}

// Mirror is a client's copies of the objects of one class and its subclasses, each in a Go struct T.
type Mirror[T any] struct {
	bound    binding[T]
	client   *Client
	hooks    Hooks[T]
	byID     map[ObjectID]*Proxy[T]
	proxies  roster[*Proxy[T]]
	notifies map[int][]notify[T] // by the field's index
	shown    shownObjects[T]

	predicting binding[T] // with the handler that Predict has set
	sameSpawn  func(guess, real T) bool
}

// Watch checks the struct T against a class by the rules of Bind, and keeps a Proxy for each object of that class
// or a subclass that the client has. Spawn runs at once for those that it has already. A class may be watched any
// number of times, each with copies of its own.
func Watch[T any](c *Client, class string, hooks Hooks[T]) (*Mirror[T], error) {
	bound, err := newBinding[T](c.typed.use(c.layout), class)
	if err != nil {
		return nil, err
	}
	m := &Mirror[T]{
		bound: bound, client: c, hooks: hooks, byID: map[ObjectID]*Proxy[T]{}, notifies: map[int][]notify[T]{},
	}
	m.shown, m.predicting = newShownObjects(bound, c.options.Timeline), bound.withoutHandlers()
	c.watchers.add(bound.class, m)
	return m, nil
}

// Find returns the object with that id, or nil when the client lacks it.
func (m *Mirror[T]) Find(id ObjectID) *Proxy[T] { return m.byID[id] }

// All walks the objects in the order that they arrived, torn-off ones included.
func (m *Mirror[T]) All() iter.Seq[*Proxy[T]] { return m.proxies.all }

// Len returns how many objects All walks.
func (m *Mirror[T]) Len() int { return len(m.byID) }

// Handle sets the function that runs for a call on these objects, as Class.Handle does on a server.
func (m *Mirror[T]) Handle(call string, fn any) error {
	_, err := m.bound.setHandler(call, fn)
	return err
}

func (m *Mirror[T]) store(r *Replica, changed []int) {
	p := m.byID[r.ID()]
	isNew := p == nil
	if isNew {
		p = &Proxy[T]{Replica: r, mirror: m, state: m.bound.defaults()}
	}
	for _, i := range changed {
		p.store(&p.state, i, r.core.Values[i])
	}
	if isNew {
		p = m.claimGuess(p)
		m.byID[r.ID()], m.shown.byReplica[r] = p, p
		m.proxies.add(p)
	}
}

func (m *Mirror[T]) receive(r *Replica, e drive.Event) {
	p := m.byID[r.ID()]
	if p == nil {
		return
	}
	switch e.Kind {
	case drive.Spawned:
		if !p.announced { // a Watch from inside a hook may have been ahead of this event
			p.announced = true
			p.tell(m.hooks.Spawn)
			m.notifySpawn(p)
		}
	case drive.Updated:
		p.tell(m.hooks.Update)
	case drive.RoleChanged:
		p.tell(m.hooks.RoleChange)
	case drive.Notified:
		for _, notify := range m.notifies[e.Field.Index] {
			notify.run(p, e.Old, e.Values[e.Field.Index])
		}
	case drive.Called:
		m.bound.dispatch(Call[T]{Proxy: p, FromNetwork: true, Tick: e.Tick, call: e.Call, args: e.Args})
	case drive.Removed:
		m.remove(p, RemoveReason(e.Reason))
	}
	if p.guessed() {
		m.showProxy(p, e)
	}
}

func (m *Mirror[T]) remove(p *Proxy[T], reason RemoveReason) {
	if reason != TornOff {
		m.drop(p.ID())
	}
	if m.hooks.Remove != nil {
		m.hooks.Remove(p, reason)
	}
}

func (m *Mirror[T]) drop(id ObjectID) {
	p := m.byID[id]
	if p != nil {
		p.dropped = true
		delete(m.byID, id)
	}
}

func (m *Mirror[T]) forget(r *Replica) {
	m.drop(r.ID())
	p := m.shown.byReplica[r]
	if r.core.RemovalShown || p != nil && p.guessed() {
		m.shown.drop(r)
	}
}

// Proxy is a client's copy of one object. After its removal it keeps its last state.
type Proxy[T any] struct {
	*Replica
	mirror    *Mirror[T]
	announced bool // its Spawn hook has run
	dropped   bool // from the mirror
	shown     bool // AllShown walks it
	state     T

	prediction *prediction[T] // nil unless it is predicted
}

// Get returns a copy of the state: the values received, and over them whatever was written through Edit since.
// Later updates leave the copy's slices and maps as they are.
// Inside a function that was given to Predict, it is Predicted.
func (p *Proxy[T]) Get() T {
	if p.prediction != nil && p.client.predictor.running != nil {
		return p.Predicted()
	}
	return p.state
}

// Edit returns the client's own copy for writing. Nothing is sent, and the next value of a field that arrives
// overwrites that field. Inside a function that was given to Predict, it returns the predicted copy.
func (p *Proxy[T]) Edit() *T {
	if p.client.predictor.running != nil {
		return p.editPredicted()
	}
	return &p.state
}

// Call makes a call to the server, or an input. The arguments are as for Entity.Call.
func (p *Proxy[T]) Call(name string, args ...any) error {
	given, err := p.mirror.bound.peer.prepare(p.core.Class(), name, args)
	if err != nil {
		return err
	}
	defer p.reuse(given)
	return p.send(given.Call, given.Values)
}

func (p *Proxy[T]) reuse(given *bind.Args) {
	if !p.client.core.KeepsArgs(given.Call) {
		p.mirror.bound.peer.sender.Reuse(given)
	}
}

// Run runs the client's own handler for a call, with FromNetwork false, and sends nothing. If this Mirror has none,
// it runs that of another Mirror of the object, such as its base class's.
func (p *Proxy[T]) Run(name string, args ...any) error {
	given, err := p.mirror.bound.peer.prepare(p.core.Class(), name, args)
	if err != nil {
		return err
	}
	defer p.reuse(given)
	call, values := given.Call, given.Values
	if p.mirror.bound.dispatch(Call[T]{Proxy: p, Tick: p.client.ShownTick(), call: call, args: values}) {
		return nil
	}
	for _, w := range p.client.watchers.of(p.core) {
		if w.run(p.Replica, call, values) {
			return nil
		}
	}
	return errNoHandler(p.core.Class(), call)
}

func (m *Mirror[T]) run(r *Replica, call *model.Call, args []value.Value) bool {
	p := m.byID[r.ID()]
	return p != nil && p.Replica == r && m.bound.dispatch(Call[T]{Proxy: p, Tick: m.client.ShownTick(), call: call, args: args})
}

// Forget drops a torn-off object from the client and from every Mirror. It does nothing to any other.
func (p *Proxy[T]) Forget() { p.Replica.Forget() }

func (p *Proxy[T]) tell(hook func(*Proxy[T])) {
	if hook != nil {
		hook(p)
	}
}

func (p *Proxy[T]) send(call *model.Call, args []value.Value) error {
	return p.client.call(p.Replica, call, args)
}

func (p *Proxy[T]) listed() bool { return !p.dropped }
