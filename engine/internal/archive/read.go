package archive

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/fxamacker/cbor/v2"

	"github.com/repwright/repwright/engine/internal/bind"
	"github.com/repwright/repwright/internal/design/evolve"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
)

// Reader turns saved objects into values of today's schema. What no longer fits takes its default and is
// noted; only damage, or a serializer that refuses its bytes, is an error.
type Reader struct {
	options bind.Options
	find    Finder
	path    []string
	notes   map[string]bool
	err     error

	classes *evolve.Names
	enums   map[*model.Enum]*evolve.Names
	oneOfs  map[*model.Type]*evolve.Names
}

// Finder returns the id and class that a saved object has now, or 0 when it is not loaded.
type Finder func(saved unit.ObjectID) (unit.ObjectID, *model.Class)

// NewReader returns a Reader that restores references through find.
func NewReader(o bind.Options, find Finder) *Reader {
	return &Reader{
		options: o, find: find, notes: map[string]bool{},
		classes: evolve.ClassNames(o.Design), enums: map[*model.Enum]*evolve.Names{}, oneOfs: map[*model.Type]*evolve.Names{},
	}
}

// Notes returns what was left behind so far, sorted, each once.
func (r *Reader) Notes() []string { return slices.Sorted(maps.Keys(r.notes)) }

// Fields returns a value for each field of the object's class: the saved one, else the default.
func (r *Reader) Fields(o Object, class *model.Class) ([]value.Value, error) {
	var tree map[string]any
	if err := decoder.Unmarshal(o.Fields, &tree); err != nil {
		return nil, damaged(fmt.Errorf("object %d: %w", o.ID, err))
	}
	r.path, r.err = append(r.path[:0], class.Name), nil
	fields := r.members(class.Fields, nil, tree)
	return fields, r.err
}

func (r *Reader) note(format string, args ...any) {
	r.notes[strings.Join(r.path, ".")+": "+fmt.Sprintf(format, args...)] = true
}

// members reads a struct or a class. Defaults, where given, override the fields' own.
func (r *Reader) members(fields []*model.Field, defaults []value.Value, tree map[string]any) []value.Value {
	values := make([]value.Value, len(fields))
	for i, f := range fields {
		values[i] = f.Type.Default
		if i < len(defaults) {
			values[i] = defaults[i]
		}
		saved, found := evolve.TakeSaved(tree, f)
		if !found {
			continue
		}
		r.path = append(r.path, f.Name)
		v, fits := r.value(f.Type, saved)
		if fits {
			values[i] = v
		}
		r.path = r.path[:len(r.path)-1]
	}
	for name := range tree {
		r.note("%q is no longer a saved field", name)
	}
	return values
}

// value reads one value, or notes why not and returns the default.
func (r *Reader) value(t *model.Type, saved any) (value.Value, bool) {
	v, err := r.convert(t, saved)
	if errors.Is(err, errKind) {
		r.note("what was saved is no %s", t.Kind)
	} else if err != nil {
		r.note("%v", err)
	}
	if err != nil {
		return t.Default, false
	}
	return v, true
}

var errKind = errors.New("another kind of value")

// convert reads a saved value as a type. Package evolve says which kinds convert to which.
func (r *Reader) convert(t *model.Type, saved any) (value.Value, error) {
	switch {
	case t.Kind == model.Custom:
		return r.custom(t, saved)
	case saved == nil && (t.Kind == model.OneOf || t.Kind == model.ClassKind):
		return value.Value{}, nil
	case saved == nil && evolve.Archive.Converts(model.ClassKind, t.Kind):
		return t.Default, nil // a null class has no name to convert
	case !loadsAs(saved, t.Kind):
		return value.Value{}, errKind
	}
	switch t.Kind {
	case model.Bool:
		return value.Bool(saved.(bool)), nil
	case model.Int:
		return r.integer(t, saved), nil
	case model.Float, model.Angle:
		return value.Float(number(saved)), nil
	case model.Vec2, model.Vec3, model.Rotator, model.Normal, model.Quat:
		return vector(t.Kind, saved.([]any))
	case model.EnumKind:
		index, err := r.enumIndex(t.Enum, text(saved))
		return value.Int(int64(index)), err
	case model.Flags:
		return r.flags(t.Enum, saved)
	case model.String, model.Bytes:
		return value.Text(text(saved)), nil
	case model.Array:
		return r.array(t, saved.([]any)), nil
	case model.Map:
		return r.pairs(t, saved)
	case model.StructKind:
		return value.List(r.members(t.Struct.Fields, t.Default.Items(), saved.(map[string]any))...), nil
	case model.OneOf:
		return r.oneOf(t, saved)
	case model.Ref:
		return r.ref(t, saved)
	case model.ClassKind:
		return r.class(t, text(saved))
	case model.Custom:
	}
	return value.Value{}, errKind
}

func (r *Reader) array(t *model.Type, list []any) value.Value {
	if t.Fixed && len(list) > t.Max {
		r.note("items beyond the first %d no longer fit", t.Max)
		list = list[:t.Max]
	}
	items := make([]value.Value, len(list))
	for i, item := range list {
		items[i], _ = r.value(t.Elem, item)
	}
	for t.Fixed && len(items) < t.Max {
		items = append(items, t.Elem.Default)
	}
	return value.List(items...)
}

func (r *Reader) pairs(t *model.Type, saved any) (value.Value, error) {
	flat, ok := tagged[[]any](saved, mapTag)
	if !ok || len(flat)%2 != 0 {
		return value.Value{}, errKind
	}
	var pairs []value.Value
	for pair := range slices.Chunk(flat, 2) {
		key, fits := r.value(t.Key, pair[0])
		if fits {
			item, _ := r.value(t.Elem, pair[1])
			pairs = append(pairs, value.List(key, item))
		}
	}
	return value.List(pairs...), nil
}

func (r *Reader) oneOf(t *model.Type, saved any) (value.Value, error) {
	name, tree, ok := named[map[string]any](saved, oneOfTag)
	if !ok {
		return value.Value{}, errKind
	}
	if r.oneOfs[t] == nil {
		r.oneOfs[t] = evolve.OptionNames(t.Options)
	}
	index, found := r.oneOfs[t].Find(name)
	if !found {
		return value.Value{}, fmt.Errorf("%q is no longer an option", name)
	}
	return value.Option(index, value.List(r.members(t.Options[index].Fields, nil, tree)...)), nil
}

func (r *Reader) ref(t *model.Type, saved any) (value.Value, error) {
	old, ok := tagged[int64](saved, refTag)
	if !ok {
		return value.Value{}, errKind
	}
	id, class := r.find(unit.ObjectID(old))
	switch {
	case old != 0 && id == 0:
		return value.Value{}, errors.New("it referred to an object that is not in the archive")
	case id != 0 && !class.Is(t.Base):
		return value.Value{}, fmt.Errorf("a %s is no longer a %s", class.Name, t.Base.Name)
	}
	return value.Ref(id), nil
}

// custom reads the bytes of a save step, or else a `like` value: package bind turns that into the Go value.
func (r *Reader) custom(t *model.Type, saved any) (value.Value, error) {
	s := t.Serializer
	name, data, ownStep := named[[]byte](saved, customTag)
	custom := r.options.Customs.Find(s)
	switch {
	case saved == nil:
		return t.Default, nil
	case ownStep && name != s.Name, !ownStep && s.Like == nil:
		return value.Value{}, errKind
	case ownStep && (custom == nil || custom.Load == nil):
		r.fail(fmt.Errorf("serializer %q saved it, and is not registered with a load step", name))
		return t.Default, nil
	case ownStep:
		native := reflect.New(custom.Type).Interface()
		if err := custom.Load(data, native, r.newID); err != nil {
			r.fail(fmt.Errorf("serializer %q: %w", name, err))
		}
		return value.Value{}.WithGo(native), nil
	case custom != nil && custom.FromLike == nil:
		return value.Value{}, errKind
	}
	return r.convert(s.Like, saved)
}

func (r *Reader) newID(saved unit.ObjectID) unit.ObjectID {
	id, _ := r.find(saved)
	return id
}

func (r *Reader) fail(err error) {
	if r.err == nil {
		r.err = fmt.Errorf("%s: %w", strings.Join(r.path, "."), err)
	}
}

// tagged returns the content of a tag with that number.
func tagged[T any](saved any, number uint64) (T, bool) {
	tag, _ := saved.(cbor.Tag)
	content, ok := tag.Content.(T)
	return content, ok && tag.Number == number
}

// named returns the content of a tag that holds a name and a T.
func named[T any](saved any, number uint64) (name string, content T, ok bool) {
	parts, ok := tagged[[]any](saved, number)
	if !ok || len(parts) != 2 {
		return "", content, false
	}
	name, hasName := parts[0].(string)
	content, ok = parts[1].(T)
	return name, content, ok && hasName
}
