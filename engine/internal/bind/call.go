package bind

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
)

// Handler is a Go function whose parameters fit a call's arguments.
type Handler struct {
	fn      reflect.Value
	context bool // it takes the context first
	params  []*Converter
}

// NewHandler checks fn against a call: it takes a context, if it likes, and then each argument in order.
func NewHandler(fn any, context reflect.Type, call *model.Call, o Options) (*Handler, error) {
	h := &Handler{fn: reflect.ValueOf(fn)}
	if h.fn.Kind() != reflect.Func || h.fn.IsNil() {
		return nil, fmt.Errorf("the handler is a %T, not a function", fn)
	}
	if h.fn.Type().NumOut() > 0 || h.fn.Type().IsVariadic() {
		return nil, errors.New("a handler returns nothing, and has no variadic parameter")
	}
	params := slices.Collect(h.fn.Type().Ins())
	if h.context = len(params) > 0 && params[0] == context; h.context {
		params = params[1:]
	}
	args := call.Args.Fields
	if len(params) != len(args) {
		return nil, fmt.Errorf("the handler is a %T, and should take an optional %s and then %s",
			fn, context, describe(args))
	}
	for i, arg := range args {
		c, err := New(params[i], arg.Type, o)
		if err != nil {
			return nil, fmt.Errorf("argument %s: %w", arg.Name, err)
		}
		h.params = append(h.params, c)
	}
	return h, nil
}

// Run calls the function.
func (h *Handler) Run(context any, args []value.Value) {
	in := make([]reflect.Value, 0, 8)
	if h.context {
		in = append(in, reflect.ValueOf(context))
	}
	for i, c := range h.params {
		param := reflect.New(h.fn.Type().In(len(in)))
		c.Store(param.UnsafePointer(), args[i])
		in = append(in, param.Elem())
	}
	h.fn.Call(in)
}

func describe(args []*model.Field) string {
	if len(args) == 0 {
		return "no arguments"
	}
	names := make([]string, len(args))
	for i, arg := range args {
		names[i] = arg.Name + " " + arg.Type.Kind.String()
	}
	return "(" + strings.Join(names, ", ") + ")"
}

// Sender converts Go values whose types are known only when they are sent. It checks each pair of types once.
// One goroutine uses it at a time.
type Sender struct {
	options    Options
	converters map[typePair]*Converter
}

type typePair struct {
	goType reflect.Type
	t      *model.Type
}

// NewSender returns a Sender that has met no types yet.
func NewSender(o Options) *Sender {
	o.SendOnly = true
	return &Sender{o, map[typePair]*Converter{}}
}

// Args converts a call's arguments: all of them, or only those that are sent.
func (s *Sender) Args(call *model.Call, given []any) ([]value.Value, error) {
	wanted := call.Args.Fields
	if len(given) != len(wanted) {
		wanted = slices.DeleteFunc(slices.Clone(wanted), func(f *model.Field) bool { return !f.Sent() })
	}
	if len(given) != len(wanted) {
		return nil, fmt.Errorf("it takes %s, and was given %d", describe(wanted), len(given))
	}
	args := make([]value.Value, len(call.Args.Fields))
	for i, f := range call.Args.Fields {
		args[i] = f.Type.Default
	}
	for i, f := range wanted {
		var err error
		if args[f.Index], err = s.Value(f.Type, given[i]); err != nil {
			return nil, fmt.Errorf("argument %s: %w", f.Name, err)
		}
	}
	return args, nil
}

// Value converts one Go value. Nil is null or empty, a pointer stands for what it points at, and anything
// with an object's id stands for a reference to it.
func (s *Sender) Value(t *model.Type, x any) (value.Value, error) {
	v := reflect.ValueOf(x)
	if x == nil || v.Kind() == reflect.Pointer && v.IsNil() {
		if !canBeNil(t) {
			return value.Value{}, fmt.Errorf("nil is no %s", t.Kind)
		}
		return value.Value{}, nil
	}
	if object, ok := x.(interface{ ID() unit.ObjectID }); ok && t.Kind == model.Ref {
		return value.Ref(object.ID()), nil
	}
	if t.Kind != model.Custom || !s.isCustom(t.Serializer, v.Type()) {
		v = reflect.Indirect(v)
	}
	c, err := s.converter(typePair{v.Type(), t})
	if err != nil {
		return value.Value{}, err
	}
	held := reflect.New(v.Type())
	held.Elem().Set(v)
	converted := c.Value(held.UnsafePointer())
	return converted, checkNames(t, converted)
}

func (s *Sender) isCustom(serializer *model.Serializer, goType reflect.Type) bool {
	custom := s.options.Customs.Find(serializer)
	return custom != nil && custom.Type == goType
}

func (s *Sender) converter(pair typePair) (c *Converter, err error) {
	if c = s.converters[pair]; c == nil {
		c, err = New(pair.goType, pair.t, s.options)
		s.converters[pair] = c
	}
	return c, err
}

func canBeNil(t *model.Type) bool {
	return slices.Contains([]model.Kind{
		model.Ref, model.ClassKind, model.OneOf, model.Flags, model.Bytes, model.Array, model.Map,
	}, t.Kind)
}

// checkNames finds an enum value, flag or class that the schema lacks. Unlike a number out of range, it has
// no nearest legal value.
func checkNames(t *model.Type, v value.Value) (err error) {
	members := func(s *model.Struct) {
		for i, item := range v.Items() {
			err = errors.Join(err, checkNames(s.Fields[i].Type, item))
		}
	}
	switch n := v.Int(); {
	case t.Kind == model.EnumKind && (n < 0 || n >= int64(len(t.Enum.Values))),
		t.Kind == model.Flags && len(t.Enum.Values) < value.MaxFlags && v.Flag(len(t.Enum.Values)):
		return fmt.Errorf("not a value of %s, which has %s", t.Enum.Name, strings.Join(t.Enum.Values, ", "))
	case t.Kind == model.ClassKind && n == unknownName:
		return errors.New("not the name of a class")
	case t.Kind == model.StructKind:
		members(t.Struct)
	case t.Kind == model.OneOf && n > 0:
		members(t.Options[n-1])
	case t.Kind == model.Array || t.Kind == model.Map:
		for _, item := range v.Items() {
			if t.Kind == model.Map {
				err, item = checkNames(t.Key, item.Items()[0]), item.Items()[1]
			}
			if err = errors.Join(err, checkNames(t.Elem, item)); err != nil {
				break
			}
		}
	}
	return err
}
