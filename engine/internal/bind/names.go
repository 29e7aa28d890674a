package bind

import (
	"fmt"
	"math/bits"
	"reflect"
	"unsafe"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// unknownName is what a Go string that names no enum value or class becomes. It is out of every range, so
// quantizing reports it with the field's name.
const unknownName = -1

// newNames converts a Go string to its index in names. The empty string is blank.
func newNames(names []string, blank value.Value) *Converter {
	index := map[string]value.Value{"": blank}
	for i, name := range names {
		index[name] = value.Int(int64(i))
	}
	return &Converter{
		load: func(p unsafe.Pointer, dst *value.Value) {
			v, ok := index[*(*string)(p)]
			if !ok {
				v = value.Int(unknownName)
			}
			*dst = v
		},
		store: func(p unsafe.Pointer, v value.Value, _ mode) {
			*(*string)(p) = ""
			if i := v.Int(); i >= 0 && i < int64(len(names)) {
				*(*string)(p) = names[i]
			}
		},
	}
}

func (o Options) newEnum(goType reflect.Type, e *model.Enum, blank value.Value) (*Converter, error) {
	if goType.Kind() == reflect.String {
		return newNames(e.Values, blank), nil
	}
	n, ok := integers[goType.Kind()]
	if !ok || !o.SendOnly && n.hi < int64(len(e.Values)-1) {
		what := fmt.Sprintf("the %d values of %s", len(e.Values), e.Name)
		return nil, misfit(goType, what, "a string, or an integer type that counts that far")
	}
	return n.Converter, nil
}

func (o Options) newClass(goType reflect.Type) (*Converter, error) {
	if goType.Kind() != reflect.String {
		return nil, misfit(goType, "a class", "a string")
	}
	names := []string{""}
	for _, class := range o.Design.Classes {
		names = append(names, class.Name)
	}
	return newNames(names, value.Value{}), nil
}

func (o Options) newFlags(goType reflect.Type, e *model.Enum) (*Converter, error) {
	if goType.Kind() == reflect.Slice {
		return o.newFlagList(goType, e)
	}
	n, ok := integers[goType.Kind()]
	switch {
	case ok && len(e.Values) < 64 && (o.SendOnly || bits.Len64(uint64(n.hi)) >= len(e.Values)):
		return n.Converter, nil
	case ok && len(e.Values) == 64 && n.lo == 0 && goType.Size() == 8:
		return newRef(reflect.TypeFor[uint64]()) // all 64 bits, with no saturation
	}
	what := fmt.Sprintf("the %d flags of %s", len(e.Values), e.Name)
	return nil, misfit(goType, what, "an integer type with a bit for each, or a slice of the enum's values")
}

// newFlagList converts a slice of the flags that are set.
func (o Options) newFlagList(goType reflect.Type, e *model.Enum) (*Converter, error) {
	flag, err := o.newEnum(goType.Elem(), e, value.Int(unknownName))
	if err != nil {
		return nil, err
	}
	list := newSlice(goType, flag)
	size := goType.Elem().Size()
	return &Converter{
		load: func(p unsafe.Pointer, dst *value.Value) {
			var set value.Value
			data, n := sliceAt(p)
			for i := range n {
				flag.load(unsafe.Add(data, uintptr(i)*size), dst)
				// An unknown flag sets the bit after the last, to be reported like an unknown name.
				index := min(uint64(dst.Int()), uint64(len(e.Values)))
				if index < value.MaxFlags {
					set = set.WithFlag(int(index))
				}
			}
			*dst = set
		},
		store: func(p unsafe.Pointer, v value.Value, m mode) {
			var set []value.Value
			for i := range e.Values {
				if v.Flag(i) {
					set = append(set, value.Int(int64(i)))
				}
			}
			list.store(p, value.List(set...), m)
		},
	}, nil
}
