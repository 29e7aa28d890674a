package bind

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
)

// Sender converts Go values whose types are known only when they are sent. It checks each pair of types once.
// One goroutine uses it at a time.
type Sender struct {
	options    Options
	converters map[typePair]*Converter
	spare      map[*model.Call]*Args // nil while it is in use
}

type typePair struct {
	goType reflect.Type
	t      *model.Type
}

// NewSender returns a Sender that has met no types yet.
func NewSender(o Options) *Sender {
	o.SendOnly = true
	return &Sender{o, map[typePair]*Converter{}, map[*model.Call]*Args{}}
}

// Args is a call's arguments, converted.
type Args struct {
	Values []value.Value
	Call   *model.Call

	sent []*model.Field
	last []lastArg // by index
}

// lastArg is the Go type that an argument last had, if that can be converted where it is.
type lastArg struct {
	goType    reflect.Type
	converter *Converter
}

// Args converts a call's arguments: all of them, or only those that are sent. Once the Args of an earlier call have
// been reused, arguments of the same Go types take neither reflection nor memory.
func (s *Sender) Args(call *model.Call, given []any) (*Args, error) {
	a, wanted := s.borrow(call), call.Args.Fields
	if len(given) != len(wanted) {
		for _, f := range wanted {
			if !f.Sent() {
				a.Values[f.Index], a.last[f.Index] = f.Type.Default, lastArg{}
			}
		}
		wanted = a.sent
	}
	if len(given) != len(wanted) {
		return nil, fmt.Errorf("it takes %s, and was given %d", describe(wanted), len(given))
	}
	for i, f := range wanted {
		err := s.convert(f.Type, given[i], &a.Values[f.Index], &a.last[f.Index])
		if err != nil {
			return nil, fmt.Errorf("argument %s: %w", f.Name, err)
		}
	}
	return a, nil
}

func (s *Sender) borrow(call *model.Call) *Args {
	a, fields := s.spare[call], call.Args.Fields
	if a != nil {
		s.spare[call] = nil
		return a
	}
	sent := slices.DeleteFunc(slices.Clone(fields), func(f *model.Field) bool { return !f.Sent() })
	return &Args{Values: make([]value.Value, len(fields)), Call: call, sent: sent, last: make([]lastArg, len(fields))}
}

// Reuse lets the next call of the same kind write over a's Values. Nothing may keep any of them.
func (s *Sender) Reuse(a *Args) { s.spare[a.Call] = a }

// convert is Value, into the memory of the last value if that had the same Go type.
func (s *Sender) convert(t *model.Type, x any, dst *value.Value, last *lastArg) (err error) {
	goType, data := reflect.TypeOf(x), dataOf(x)
	if data != nil && goType == last.goType {
		last.converter.Load(data, dst)
		return checkNames(t, *dst)
	}
	*last = lastArg{}
	*dst, err = s.Value(t, x)
	if err != nil || data == nil || t.Kind == model.Custom {
		return err
	}
	held := goType
	if goType.Kind() == reflect.Pointer {
		held = goType.Elem()
	} else if mayBePointer(goType) {
		return nil
	}
	_, isObject := x.(object)
	c := s.converters[typePair{held, t}]
	if c != nil && !c.borrows && !isObject {
		*last = lastArg{goType, c}
	}
	return nil
}

// dataOf returns the second word of an interface: the pointer that it holds, or else where its value is.
func dataOf(x any) unsafe.Pointer { return (*[2]unsafe.Pointer)(unsafe.Pointer(&x))[1] }

// mayBePointer reports that an interface may hold a value of the type in its second word itself.
func mayBePointer(goType reflect.Type) bool {
	switch goType.Kind() {
	case reflect.Struct:
		for field := range goType.Fields() {
			if field.Type.Size() == goType.Size() && mayBePointer(field.Type) {
				return true
			}
		}
		return false
	case reflect.Array:
		return goType.Len() == 1 && mayBePointer(goType.Elem())
	case reflect.Pointer, reflect.Map, reflect.Chan, reflect.Func, reflect.UnsafePointer:
		return true
	default:
		return false
	}
}

// object is anything that can stand for a reference.
type object interface{ ID() unit.ObjectID }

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
	if o, ok := x.(object); ok && t.Kind == model.Ref {
		return value.Ref(o.ID()), nil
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
	c = s.converters[pair]
	if c == nil {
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
