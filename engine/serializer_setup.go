package engine

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"sync"
	"unsafe"

	"github.com/repwright/repwright/engine/internal/bind"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/codec/wire1"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/text/suggest"
)

// Setup is one custom type of a schema, as its serializer sees it while it is set up. It is valid only during
// that call. It collects its own errors, which then fail the server or client that is being made.
type Setup struct {
	layout *state.Layout
	typ    *model.Type
	like   any // the likeness[T] that Resemble made
	err    error
}

// Config fills dst from the type's `config`, as encoding/json would. A key that dst lacks is an error. Without a
// `config`, dst stays as it is.
func (s *Setup) Config(dst any) {
	if s.typ.Serializer.Config == nil {
		return
	}
	decoder := json.NewDecoder(bytes.NewReader(s.typ.Serializer.Config))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(dst); err != nil {
		s.fail("config", err)
	}
}

func (s *Setup) fail(what string, err error) {
	s.err = errors.Join(s.err, fmt.Errorf("%s: %w", what, err))
}

func (s *Setup) converter(goType reflect.Type, t *model.Type) (*bind.Converter, error) {
	return bind.New(goType, t, bind.Options{Design: s.layout.Design, Customs: customs(s.layout)})
}

// A Member lets a custom serializer hand part of its value to a built-in one. Its bits show under its own name,
// inside the custom value's.
type Member[V any] struct {
	codec     *wire1.Codec
	converter *bind.Converter
	scratch   sync.Pool // of *memberScratch[V]
}

type memberScratch[V any] struct {
	game   [2]V
	values [2]value.Value
	ctx    state.Context
}

// Forward returns the Member for one member of the custom type's `like` struct, or for the whole `like` type if
// the name is empty. V must fit it as a bound field would. Its options thus stay in the schema, where the
// fingerprint covers them.
func Forward[V any](s *Setup, member string) *Member[V] {
	m := &Member[V]{}
	m.scratch.New = func() any { return new(memberScratch[V]) }
	t, err := s.likePart(member)
	if err == nil {
		m.codec, err = wire1.NewCodec(s.layout, cmp.Or(member, "like"), t, wire1.Variant{})
	}
	if err == nil {
		m.converter, err = s.converter(reflect.TypeFor[V](), t)
	}
	if err != nil {
		s.fail(fmt.Sprintf("forwarding to %q", member), err)
	}
	return m
}

func (s *Setup) likePart(member string) (*model.Type, error) {
	like := s.typ.Serializer.Like
	switch {
	case like == nil:
		return nil, errors.New("the custom type has no `like`")
	case member == "":
		return like, nil
	case like.Struct == nil:
		return nil, errors.New("the `like` type is not a struct")
	}
	var names []string
	for _, f := range like.Struct.Fields {
		if f.Name == member {
			return f.Type, nil
		}
		names = append(names, f.Name)
	}
	return nil, fmt.Errorf("%s has no such member%s", like.Struct.Name, suggest.Hint(member, names))
}

// MaxBits returns the most that Write writes, for adding up Steps.MaxBits.
func (m *Member[V]) MaxBits() int {
	if m.codec == nil { // the Setup has failed
		return 0
	}
	return int(min(m.codec.Cost.Full.Max, math.MaxInt32))
}

// load converts game values in scratch that the caller puts back.
func (m *Member[V]) load(game ...V) *memberScratch[V] {
	s := m.scratch.Get().(*memberScratch[V])
	for i, v := range game {
		s.game[i] = v
		m.converter.Load(unsafe.Pointer(&s.game[i]), &s.values[i])
	}
	return s
}

// Quantized returns v as a receiver would read it. Compare such values to decide what to write, so that the
// choice is the same for all that share a state.
func (m *Member[V]) Quantized(v V) V {
	s := m.load(v)
	defer m.scratch.Put(s)
	clear(s.game[1:])
	m.converter.Store(unsafe.Pointer(&s.game[1]), m.codec.RoundTrip(&s.ctx, s.values[0]))
	return s.game[1]
}

// Write quantizes v and writes it whole.
func (m *Member[V]) Write(w Writer, v V) {
	s := m.load(v)
	m.codec.WriteValue(w.bits, w.ctx, s.values[0])
	m.scratch.Put(s)
}

// Read reads what Write wrote.
func (m *Member[V]) Read(r Reader) V { return m.received(r, m.codec.ReadValue(r.bits, r.ctx)) }

// WriteChange writes v against base.
func (m *Member[V]) WriteChange(w Writer, v, base V) {
	s := m.load(v, base)
	m.codec.WriteValueChange(w.bits, w.ctx, s.values[0], s.values[1])
	m.scratch.Put(s)
}

// ReadChange reads what WriteChange wrote.
func (m *Member[V]) ReadChange(r Reader, base V) V {
	s := m.load(base)
	defer m.scratch.Put(s)
	return m.received(r, m.codec.ReadValueChange(r.bits, r.ctx, s.values[0]))
}

func (m *Member[V]) received(r Reader, v value.Value) (game V) {
	if r.Err() != nil {
		return game
	}
	return bind.To[V](m.converter, v)
}

// likeness converts between a game's type and values shaped as the custom type's `like`, which is how
// defaults, scenarios, expressions and logs see it. Its functions are nil when there is no such conversion.
type likeness[T any] struct {
	from    func(value.Value) T
	to      func(T) value.Value
	initial value.Value // the type's default
}

// Resemble says how the game's type T converts to and from L, a Go type that fits the custom type's `like`.
// Defaults, scenarios, expressions and logs then work on the real values. It is not needed when T itself fits.
func Resemble[T, L any](s *Setup, toLike func(T) L, fromLike func(L) T) {
	if s.typ.Serializer.Like == nil {
		return
	}
	c, err := s.converter(reflect.TypeFor[L](), s.typ.Serializer.Like)
	if err != nil {
		s.fail("like", err)
	}
	s.like = likeness[T]{
		from:    func(v value.Value) T { return fromLike(bind.To[L](c, v)) },
		to:      func(game T) value.Value { return bind.From(c, new(toLike(game))) },
		initial: s.typ.Default,
	}
}

func likenessOf[T any](s *Setup) (likeness[T], error) {
	if s.like == nil {
		same := func(v T) T { return v }
		if Resemble(s, same, same); s.err != nil || s.like == nil {
			return likeness[T]{initial: s.typ.Default}, nil
		}
	}
	like, ok := s.like.(likeness[T])
	if !ok {
		return like, fmt.Errorf("the functions given to Resemble do not convert a %s", reflect.TypeFor[T]())
	}
	return like, nil
}

// game returns the game's value that v stands for. Where there is no conversion, the default is the zero T, and
// any other value is refused.
func (l likeness[T]) game(v value.Value) (game T, ok bool) {
	if p, ok := v.Go().(*T); ok {
		return *p, true
	}
	if l.from == nil {
		return game, value.Equal(v, l.initial)
	}
	return l.from(v), true
}

func (l likeness[T]) value(game T) value.Value {
	if l.to == nil {
		return l.initial.WithGo(&game)
	}
	return l.to(game).WithGo(&game)
}
