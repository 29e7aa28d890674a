package engine

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/repwright/repwright/engine/internal/bind"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/text/suggest"
)

// bindings is what the typed API keeps for one server or client. Its zero value is ready.
type bindings struct {
	options bind.Options
	sender  *bind.Sender
	classes map[*model.Class]boundClass // a server's
}

// use returns b, prepared for its peer's layout.
func (b *bindings) use(l *state.Layout) *bindings {
	if b.sender == nil {
		b.options = bind.Options{Design: l.Design, Customs: customs(l)}
		b.sender = bind.NewSender(b.options)
		b.classes = map[*model.Class]boundClass{}
	}
	return b
}

// prepare finds a class's call and converts its arguments.
func (b *bindings) prepare(class *model.Class, name string, given []any) (*bind.Args, error) {
	call, err := findCall(class, name)
	if err != nil {
		return nil, err
	}
	args, err := b.sender.Args(call, given)
	if err != nil {
		return nil, fmt.Errorf("%s.%s: %w", class.Name, name, err)
	}
	return args, nil
}

// binding ties a Go struct to a class, on either side.
type binding[T any] struct {
	peer     *bindings
	class    *model.Class
	record   *bind.Record
	handlers []*bind.Handler // by the call's index
}

func newBinding[T any](peer *bindings, name string) (binding[T], error) {
	classes := peer.options.Design.Classes
	class := peer.options.Design.Class(name)
	if class == nil {
		return binding[T]{}, lacks("the schema", "class", name, classes, func(c *model.Class) string { return c.Name })
	}
	record, err := bind.NewRecord(reflect.TypeFor[T](), name, class.Fields, peer.options)
	if err != nil {
		return binding[T]{}, fmt.Errorf("%s does not fit class %s: %w", reflect.TypeFor[T](), name, err)
	}
	return binding[T]{peer, class, record, make([]*bind.Handler, len(class.Calls))}, nil
}

func (b *binding[T]) defaults() (state T) {
	b.record.StoreDefaults(unsafe.Pointer(&state))
	return state
}

// setHandler checks fn against a call, and keeps it.
func (b *binding[T]) setHandler(name string, fn any) (*model.Call, error) {
	call, err := findCall(b.class, name)
	if err != nil {
		return nil, err
	}
	handler, err := bind.NewHandler(fn, reflect.TypeFor[Call[T]](), call, b.peer.options)
	if err != nil {
		return nil, fmt.Errorf("%s.%s: %w", b.class.Name, name, err)
	}
	b.handlers[call.Index] = handler
	return call, nil
}

// withoutHandlers returns a binding of the same class, for another set of handlers.
func (b *binding[T]) withoutHandlers() binding[T] {
	return binding[T]{b.peer, b.class, b.record, make([]*bind.Handler, len(b.handlers))}
}

// load returns a new value for each field.
func (b *binding[T]) load(state *T) []value.Value {
	values := b.record.NewScratch()
	b.record.Load(unsafe.Pointer(state), values)
	return values
}

func (b *binding[T]) handles(call *model.Call) bool {
	return call.Index < len(b.handlers) && b.handlers[call.Index] != nil
}

// dispatch runs a call's handler, and reports whether it has one.
func (b *binding[T]) dispatch(c Call[T]) bool {
	if !b.handles(c.call) {
		return false
	}
	bind.Run(b.handlers[c.call.Index], c, c.args)
	return true
}

func errNoHandler(class *model.Class, call *model.Call) error {
	return fmt.Errorf("%s.%s has no handler on this side", class.Name, call.Name)
}

func findCall(class *model.Class, name string) (*model.Call, error) {
	call := class.Call(name)
	if call != nil {
		return call, nil
	}
	return nil, lacks(class.Name, "call", name, class.Calls, func(c *model.Call) string { return c.Name })
}

func fieldName(f *model.Field) string { return f.Name }

// lacks says that owner has nothing of that kind and name, and suggests what it has.
func lacks[E any](owner, kind, name string, has []E, nameOf func(E) string) error {
	names := make([]string, len(has))
	for i, e := range has {
		names[i] = nameOf(e)
	}
	return fmt.Errorf("%s has no %s %q%s", owner, kind, name, suggest.Hint(name, names))
}

// roster lists a class's objects in the order that they came, and sheds those that have left. Any
// may come or leave while it is being walked.
type roster[E interface{ listed() bool }] struct {
	members []E
}

func (r *roster[E]) add(e E) {
	if len(r.members) == cap(r.members) {
		r.shed()
	}
	r.members = append(r.members, e)
}

func (r *roster[E]) all(yield func(E) bool) {
	gone := 0
	for _, e := range r.members {
		if !e.listed() {
			gone++
		} else if !yield(e) {
			return
		}
	}
	if gone > len(r.members)/2 {
		r.shed()
	}
}

// shed moves the members that remain to a new array with room to grow, since a walk may be on the old one.
func (r *roster[E]) shed() {
	left := slices.DeleteFunc(slices.Clone(r.members), func(e E) bool { return !e.listed() })
	r.members = append(make([]E, 0, 2*len(left)+8), left...)
}
