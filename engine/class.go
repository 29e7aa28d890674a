package engine

import (
	"fmt"
	"iter"
	"reflect"
	"unsafe"

	"github.com/repwright/repwright/engine/internal/bind"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
)

// Class is a server's objects of one class, each with a Go struct T for its state.
type Class[T any] struct {
	bound    binding[T]
	server   *Server
	entities roster[*Entity[T]]
	scratch  []value.Value
}

// Bind checks the struct T against a class of the server's schema, and returns the means to spawn it. A class
// is bound once, and each subclass on its own.
//
// An exported field of T stands for the schema's field of the same name, case and underscores aside, or for the
// one that its `rep:"name"` tag gives. Embedded structs count as part of T. Unexported fields, and those tagged
// `rep:"-"`, are the game's own. A schema field that T lacks keeps its default. The error names every field
// that matches nothing or cannot hold all the values of its type.
func Bind[T any](s *Server, class string) (*Class[T], error) {
	bound, err := newBinding[T](s.typed.use(s.layout), class)
	if err != nil {
		return nil, err
	}
	if bound.peer.classes[bound.class] != nil {
		return nil, fmt.Errorf("class %s is already bound", class)
	}
	input := bound.class.Input()
	if input != nil && !bound.record.Has(input.Input.Index) {
		return nil, fmt.Errorf("%s has no field for %s.%s, which counts the inputs", reflect.TypeFor[T](), class, input.Input.Name)
	}
	c := &Class[T]{bound: bound, server: s, scratch: bound.record.NewScratch()}
	bound.peer.classes[bound.class] = c
	if bound.record.AllWords() {
		core := s.core.World.Classes[bound.class.Index]
		core.InPlace = core.NewGather(bound.record.Offset)
	}
	return c, nil
}

// Defaults returns a state with the schema's default in every field, to change and then spawn.
func (c *Class[T]) Defaults() T { return c.bound.defaults() }

// A SpawnOption sets up an object before any client hears of it.
type SpawnOption struct{ apply func(*Object) error }

// OwnedBy gives a new object its owner: a *Conn, an *Object or an *Entity.
func OwnedBy(owner Owner) SpawnOption {
	return SpawnOption{func(o *Object) error { return o.SetOwner(owner) }}
}

// WithPriority gives a new object a static priority of its own.
func WithPriority(priority float64) SpawnOption {
	return SpawnOption{func(o *Object) error { o.SetPriority(priority); return nil }}
}

// Spawn makes an object with exactly the given state: start from Defaults to get the schema's. An option that
// cannot be met, such as an owner that is gone, is logged and left out.
func (c *Class[T]) Spawn(state T, options ...SpawnOption) *Entity[T] {
	s, record := &source[T]{scratch: &c.scratch, state: state}, c.bound.record
	if record.Remembers() {
		s.scratch = new(record.NewScratch())
	}
	e := &s.entity
	*e = Entity[T]{Object: c.server.spawn(c.bound.class, s), class: c, state: &s.state}
	if record.AllWords() {
		e.core.Memory = unsafe.Pointer(&s.state)
	}
	c.entities.add(e)
	for _, option := range options {
		if option.apply == nil {
			continue
		}
		if err := option.apply(e.Object); err != nil {
			c.server.options.Logger.Warn("spawn option left out", "class", c.bound.class.Name, "object", e.ID(), "error", err)
		}
	}
	return e
}

// Find returns the live object with that id, or nil when there is none or it is not of exactly this class.
func (c *Class[T]) Find(id ObjectID) *Entity[T] {
	o := c.server.Object(id)
	if o != nil {
		if s, ok := o.core.Source.(*source[T]); ok && s.entity.class == c {
			return &s.entity
		}
	}
	return nil
}

// All walks the live objects, oldest first. The loop may destroy any, and skips those that it spawns.
func (c *Class[T]) All() iter.Seq[*Entity[T]] { return c.entities.all }

// Handle sets the function that runs for a call on objects of this class, replacing any before. It takes an
// optional Call[T] and then one parameter for each of the call's arguments, and is checked now. It also serves
// each subclass that has no handler of its own, and whose struct embeds T or has all of T's fields.
func (c *Class[T]) Handle(call string, fn any) error {
	found, err := c.bound.setHandler(call, fn)
	if err == nil && found.To == model.ToServer {
		c.server.handle(c.bound.class, found, c.receive)
	}
	return err
}

func (c *Class[T]) receive(in drive.Call) {
	e := c.entityOf(c.server.Object(in.Object))
	if e == nil {
		c.server.options.Logger.Warn("a call was not handled: the class has no handler, and its struct neither embeds its base's nor has the same fields",
			"class", in.Class.Name, "call", in.Call.Name, "base", c.bound.class.Name)
		return
	}
	c.bound.dispatch(Call[T]{
		Entity: e, FromNetwork: true, Sender: c.server.Conn(in.Sender), Tick: in.Tick, call: in.Call, args: in.Args,
		fraction: in.Fraction,
	})
}

// run runs the class's handler as the local code's own doing, and reports whether it has one that fits the object.
func (c *Class[T]) run(o *Object, call *model.Call, args []value.Value) bool {
	e := c.entityOf(o)
	return e != nil && c.bound.dispatch(Call[T]{Entity: e, Tick: c.server.NextTick(), call: call, args: args})
}

// entityOf returns an object of this class or a subclass as one of this class, or nil if its state has no T in it.
func (c *Class[T]) entityOf(o *Object) *Entity[T] {
	switch s := o.core.Source.(type) {
	case *source[T]:
		if s.entity.class == c {
			return &s.entity
		}
		return &Entity[T]{Object: o, class: c, state: &s.state, copies: s.entity.copies}
	case interface {
		part(reflect.Type) (unsafe.Pointer, *bind.Copies)
	}:
		state, copies := s.part(reflect.TypeFor[T]())
		if state != nil {
			return &Entity[T]{Object: o, class: c, state: (*T)(state), copies: copies}
		}
	}
	return nil
}

// Entity is an object on the server together with its state.
type Entity[T any] struct {
	*Object
	class *Class[T]
	state *T
	// copies is nil until a base class's handler has needed the state as another Go type.
	copies *bind.Copies
}

// Get returns a copy of the state. Slices and maps in it are shared, so write to them only through Edit.
func (e *Entity[T]) Get() T {
	e.copies.Sync()
	return *e.state
}

// Edit marks the object as changed and returns its state for writing. Writes up to the next Tick are
// replicated; after that, call Edit again. Editing without changing anything sends nothing.
func (e *Entity[T]) Edit() *T {
	if e.copies != nil { // generic code does not inline Sync
		e.copies.Sync()
	}
	e.MarkDirty()
	return e.state
}

// Call makes a call to the object's owner or to all clients, as the schema says. The arguments are ordinary Go
// values in the schema's order; derived ones may be left out, and an object stands for a reference to it. A
// pointer stands for what it points at, and spares Go a copy on the heap.
func (e *Entity[T]) Call(name string, args ...any) error {
	peer := e.class.bound.peer
	given, err := peer.prepare(e.core.Class.Model, name, args)
	if err != nil {
		return err
	}
	err = e.send(given.Call, given.Values)
	if !e.server.core.KeepsArgs() {
		peer.sender.Reuse(given)
	}
	return err
}

// Run runs the server's own handler for a call, with FromNetwork false, and sends nothing. As for a call from a
// client, a class with no handler is served by its nearest base that has one.
func (e *Entity[T]) Run(name string, args ...any) error {
	peer, own := e.class.bound.peer, e.core.Class.Model
	given, err := peer.prepare(own, name, args)
	if err != nil {
		return err
	}
	if !e.server.core.KeepsArgs() {
		defer peer.sender.Reuse(given)
	}
	call, values := given.Call, given.Values
	if e.class.run(e.Object, call, values) {
		return nil
	}
	for class := own; class != nil; class = class.Parent {
		bound := peer.classes[class]
		if bound != nil && bound.run(e.Object, call, values) {
			return nil
		}
	}
	return errNoHandler(own, call)
}

func (e *Entity[T]) send(call *model.Call, args []value.Value) error {
	return e.class.server.call(e.Object, call, args)
}

func (e *Entity[T]) listed() bool { return e.Alive() }

// source is where an Entity and its state live, in one allocation, and what the replication core reads.
type source[T any] struct {
	scratch *[]value.Value // the class's, unless its types need the last value to avoid allocating
	entity  Entity[T]
	state   T
}

// part returns the state as another Go type: the struct of that type that it embeds, or else a copy that is kept in
// step with it. It returns nil if the state lacks a field of that type.
func (s *source[T]) part(goType reflect.Type) (unsafe.Pointer, *bind.Copies) {
	state, e := unsafe.Pointer(&s.state), &s.entity
	if e.copies == nil {
		e.copies = bind.NewCopies(reflect.ValueOf(&s.state).Elem())
		e.core.Memory = nil // a write to a copy reaches the state only through Values
	}
	offset, embedded := bind.Embedded(reflect.TypeFor[T](), goType)
	if embedded {
		return unsafe.Add(state, offset), e.copies
	}
	return e.copies.As(goType), e.copies
}

func (s *source[T]) Values() []value.Value {
	s.entity.copies.Sync()
	s.entity.class.bound.record.Load(unsafe.Pointer(&s.state), *s.scratch)
	return *s.scratch
}

func (s *source[T]) SetField(index int, v value.Value) {
	s.entity.copies.Sync()
	s.entity.class.bound.record.Apply(unsafe.Pointer(&s.state), index, v)
}

// Set changes one of the connection's `client` values to an ordinary Go value. The conditions that read it are
// decided again on the next tick.
func (c *Conn) Set(name string, to any) error {
	b := c.server.typed.use(c.server.layout)
	field := b.options.Design.ClientValue(name)
	if field == nil {
		return lacks("the schema", "client value", name, b.options.Design.Client, fieldName)
	}
	v, err := b.sender.Value(field.Type, to)
	if err != nil {
		return fmt.Errorf("client.%s: %w", name, err)
	}
	c.setValue(field, v)
	return nil
}
