package engine

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/repwright/repwright/engine/internal/bind"
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/codec/wire1"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/internal/unit/opaque"
)

// A Serializer is the Go code behind a schema's `custom` type. Make one with NewSerializer, and give it to both
// ServerOptions and ClientOptions.
type Serializer struct{ registration }

type registration = opaque.Handle[state.Registration]

// Steps is a serializer's pipeline. T is the game's own type, and S the state that goes on the wire. Only Write
// and Read are required, and then S is T.
//
// The steps may run on several goroutines at once. They must give the same result for the same input, and must
// not change or keep what they are given, except where that is stated.
type Steps[T, S any] struct {
	// Write writes a state whole.
	Write func(w Writer, state S)
	// Read reads what Write wrote. The bits come from the network: call r.Fail on any that Write could not have
	// written, and bound a count before allocating for it.
	Read func(r Reader) S

	// Quantize and Dequantize convert between the game's value and the state. If S is T, either may be left out.
	Quantize   func(v T) S
	Dequantize func(state S) T
	// Equal reports whether a new state is so like the old one that it need not be sent. Without it, a state has
	// changed when its bits have.
	Equal func(old, next S) bool
	// WriteChange and ReadChange, given both or neither, code a state against one that the receiver holds. The two
	// states may be equal. ReadChange must arrive at exactly the writer's state, and may reuse base to do so.
	WriteChange func(w Writer, state, base S)
	ReadChange  func(r Reader, base S) S
	// Apply puts a received value into the client's object. Without it, the value is assigned.
	Apply func(dst *T, received T)
	// Save and Load, given both or neither, store a value in an archive. newID gives the id that a saved object
	// has now. Without them, a value is saved as its `like` type.
	Save func(v T) ([]byte, error)
	Load func(data []byte, newID func(saved ObjectID) ObjectID) (T, error)

	// MaxBits is the most that Write writes, for reports of cost; 0 means no limit. A longer value is not sent,
	// and counts as a warning.
	MaxBits int
}

// NewSerializer returns the serializer for custom types with that `serializer` name and `version`. setUp runs
// once for each such type, when a server or a client is made. Raise the version whenever the bits change meaning:
// it is part of the fingerprint.
func NewSerializer[T, S any](name string, version int, setUp func(*Setup) (Steps[T, S], error)) Serializer {
	prepare := func(l *state.Layout, t *model.Type) (state.CustomSteps, error) {
		setup := &Setup{layout: l, typ: t}
		steps, err := setUp(setup)
		if err = errors.Join(setup.err, err); err != nil {
			return nil, err
		}
		if err := steps.complete(); err != nil {
			return nil, err
		}
		like, err := likenessOf[T](setup)
		if err != nil {
			return nil, err
		}
		return steps.custom(like), nil
	}
	return Serializer{opaque.Hold(state.Registration{Name: name, Version: version, SetUp: prepare})}
}

// complete checks the steps, and fills in the conversions that were left out.
func (s *Steps[T, S]) complete() error {
	identity := any(func(v T) T { return v })
	if s.Quantize == nil {
		s.Quantize, _ = identity.(func(T) S)
	}
	if s.Dequantize == nil {
		s.Dequantize, _ = identity.(func(S) T)
	}
	switch {
	case s.Write == nil || s.Read == nil:
		return errors.New("it needs both Write and Read")
	case s.Quantize == nil || s.Dequantize == nil:
		return fmt.Errorf("it needs Quantize and Dequantize to convert between %s and %s", reflect.TypeFor[T](), reflect.TypeFor[S]())
	case (s.WriteChange == nil) != (s.ReadChange == nil):
		return errors.New("it needs both WriteChange and ReadChange, or neither")
	case (s.Save == nil) != (s.Load == nil):
		return errors.New("it needs both Save and Load, or neither")
	}
	return nil
}

// custom hides the steps' types. A state is held as a *S, and a game value as a *T.
func (s *Steps[T, S]) custom(like likeness[T]) *wire1.Serializer {
	c := &wire1.Serializer{
		WriteValue: func(w *bitio.Writer, ctx *wire1.Context, v value.Value) bool {
			game, ok := like.game(v)
			s.Write(Writer{w, ctx}, s.Quantize(game))
			return ok
		},
		Write: func(w *bitio.Writer, ctx *wire1.Context, state any) { s.Write(Writer{w, ctx}, *state.(*S)) },
		Read: func(r *bitio.Reader, ctx *wire1.Context) any {
			return guarded(r, func() S { return s.Read(Reader{r, ctx}) })
		},
		Dequantize: func(state any) value.Value { return like.value(s.Dequantize(*state.(*S))) },
		MaxBits:    unit.Bits(s.MaxBits),
		Binding:    s.binding(like),
	}
	if s.Equal != nil {
		c.Equal = func(state any, v value.Value) bool {
			game, _ := like.game(v)
			return s.Equal(*state.(*S), s.Quantize(game))
		}
	}
	if s.WriteChange != nil {
		c.WriteChange = func(w *bitio.Writer, ctx *wire1.Context, state, base any) {
			s.WriteChange(Writer{w, ctx}, *state.(*S), *base.(*S))
		}
		c.ReadChange = func(r *bitio.Reader, ctx *wire1.Context, base any) any {
			return guarded(r, func() S { return s.ReadChange(Reader{r, ctx}, *base.(*S)) })
		}
	}
	return c
}

// guarded turns a panic in a game's reader into a bad packet, so that no peer can stop the process with one.
func guarded[S any](r *bitio.Reader, read func() S) (state *S) {
	state = new(S)
	defer func() {
		cause := recover()
		if cause != nil {
			r.Fail(fmt.Errorf("a custom serializer panicked while reading: %v", cause))
		}
	}()
	*state = read()
	return state
}

func (s *Steps[T, S]) binding(like likeness[T]) *bind.Custom {
	b := &bind.Custom{Type: reflect.TypeFor[T]()}
	if like.to != nil {
		b.ToLike = func(v any) value.Value { return like.to(*v.(*T)) }
		b.FromLike = func(v value.Value, dst any) { *dst.(*T) = like.from(v) }
	}
	if s.Apply != nil {
		b.Apply = func(dst, received any) { s.Apply(dst.(*T), *received.(*T)) }
	}
	if s.Save != nil {
		b.Save = func(v any) ([]byte, error) { return s.Save(*v.(*T)) }
		b.Load = func(data []byte, dst any, newID func(ObjectID) ObjectID) (err error) {
			*dst.(*T), err = s.Load(data, newID)
			return err
		}
	}
	return b
}

// compile lays out a design with the registered serializers.
func compile(d *model.Design, s []Serializer) (*state.Layout, error) {
	return state.Compile(d, state.OptionsOf(s))
}

// customs tells bindings and archives about the serializers in a layout.
func customs(l *state.Layout) bind.Customs {
	return func(s *model.Serializer) *bind.Custom {
		c, ok := l.Custom(s).(*wire1.Serializer)
		if ok {
			return c.Binding.(*bind.Custom)
		}
		return nil
	}
}
