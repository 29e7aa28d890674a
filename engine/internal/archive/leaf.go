package archive

import (
	"fmt"
	"math/big"

	"github.com/fxamacker/cbor/v2"

	"github.com/repwright/repwright/internal/design/evolve"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

var taggedKinds = map[uint64]model.Kind{refTag: model.Ref, mapTag: model.Map, oneOfTag: model.OneOf, customTag: model.Custom}

// kindOf returns the simplest kind that is saved in this way, and whether there is one. Null has none.
func kindOf(saved any) (kind model.Kind, known bool) {
	switch saved := saved.(type) {
	case bool:
		return model.Bool, true
	case int64, big.Int:
		return model.Int, true
	case float64:
		return model.Float, true
	case string:
		return model.String, true
	case []byte:
		return model.Bytes, true
	case []any:
		return model.Array, true
	case map[string]any:
		return model.StructKind, true
	case cbor.Tag:
		kind, known = taggedKinds[saved.Number]
	}
	return kind, known
}

// loadsAs reports whether a saved value is of a kind that converts to this one.
func loadsAs(saved any, kind model.Kind) bool {
	savedKind, known := kindOf(saved)
	return known && evolve.Archive.Converts(savedKind, kind)
}

// whole reads a value that loads as an int.
func whole(saved any) *big.Int {
	n, isSmall := saved.(int64)
	if isSmall {
		return big.NewInt(n)
	}
	return new(saved.(big.Int))
}

func (r *Reader) integer(t *model.Type, saved any) value.Value {
	n, exact := t.Ints().FromBig(whole(saved))
	if !exact {
		r.note("a value beyond %v is clamped", t.Ints().Widest())
	}
	return value.Int(n)
}

// number reads a value that loads as a float.
func number(saved any) float64 {
	f, isFloat := saved.(float64)
	if !isFloat {
		f, _ = whole(saved).Float64()
	}
	return f
}

// text reads a value that loads as a string.
func text(saved any) string {
	raw, isBytes := saved.([]byte)
	if isBytes {
		return string(raw)
	}
	return saved.(string)
}

func vector(kind model.Kind, axes []any) (value.Value, error) {
	if !evolve.Archive.Fills(len(axes), kind) {
		return value.Value{}, errKind
	}
	var vec value.Vec
	for i, axis := range axes {
		if !loadsAs(axis, model.Float) {
			return value.Value{}, errKind
		}
		vec[i] = number(axis)
	}
	return value.Vector(vec), nil
}

func (r *Reader) enumIndex(e *model.Enum, name string) (int, error) {
	if r.enums[e] == nil {
		r.enums[e] = evolve.EnumNames(e)
	}
	index, found := r.enums[e].Find(name)
	if !found {
		return 0, fmt.Errorf("%q is no longer a value of %s", name, e.Name)
	}
	return index, nil
}

func (r *Reader) flags(e *model.Enum, saved any) (set value.Value, err error) {
	names, isList := saved.([]any)
	if !isList {
		names = []any{saved} // an enum that became flags
	}
	for _, name := range names {
		if !loadsAs(name, model.EnumKind) {
			return set, errKind
		}
		index, err := r.enumIndex(e, text(name))
		if err != nil {
			r.note("%v", err)
			continue
		}
		set = set.WithFlag(index)
	}
	return set, nil
}

func (r *Reader) class(t *model.Type, name string) (value.Value, error) {
	index, found := r.classes.Find(name)
	if !found || !r.options.Design.Classes[index].Is(t.Base) {
		return value.Value{}, fmt.Errorf("%q is no longer a class that it can hold", name)
	}
	return value.Int(int64(index) + 1), nil
}
