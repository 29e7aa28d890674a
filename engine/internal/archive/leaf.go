package archive

import (
	"fmt"
	"slices"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// leaf reads a value that has no others inside it and names no object or class, widening where it can.
func leaf(t *model.Type, saved any) (value.Value, error) {
	switch t.Kind {
	case model.Bool:
		if b, ok := saved.(bool); ok {
			return value.Bool(b), nil
		}
	case model.Int:
		if n, ok := saved.(int64); ok {
			return value.Int(n), nil
		}
	case model.Float, model.Angle:
		if f, ok := number(saved); ok {
			return value.Float(f), nil
		}
	case model.EnumKind:
		index, err := enumIndex(t.Enum, saved)
		return value.Int(int64(index)), err
	case model.String, model.Bytes:
		switch text := saved.(type) {
		case string:
			return value.Text(text), nil
		case []byte:
			return value.Text(string(text)), nil
		}
	default:
		return vector(t.Kind, saved)
	}
	return value.Value{}, errKind
}

func number(saved any) (float64, bool) {
	if n, ok := saved.(int64); ok {
		return float64(n), true
	}
	f, ok := saved.(float64)
	return f, ok
}

func vector(kind model.Kind, saved any) (value.Value, error) {
	axes, _ := saved.([]any)
	if len(axes) != kind.Axes() && (kind != model.Vec3 || len(axes) != 2) {
		return value.Value{}, errKind
	}
	var vec value.Vec
	for i, axis := range axes {
		var ok bool
		if vec[i], ok = number(axis); !ok {
			return value.Value{}, errKind
		}
	}
	return value.Vector(vec), nil
}

func enumIndex(e *model.Enum, saved any) (int, error) {
	name, ok := saved.(string)
	if !ok {
		return 0, errKind
	}
	index := slices.Index(e.Values, name)
	if index < 0 {
		return 0, fmt.Errorf("%q is no longer a value of %s", name, e.Name)
	}
	return index, nil
}
