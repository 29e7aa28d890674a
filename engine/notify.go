package engine

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/repwright/repwright/engine/internal/bind"
	"github.com/repwright/repwright/engine/internal/itemdiff"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

type notify[T any] struct {
	run     func(p *Proxy[T], before, after value.Value)
	initial value.Value // what a spawn counts as a change from
}

// Notify adds a function that runs when a field with `notify: true` has changed. It gets the value that was
// received before; the proxy already holds the whole update.
func Notify[T, F any](m *Mirror[T], field string, fn func(p *Proxy[T], old F)) error {
	return m.addNotify(field, func(t *model.Type) (notify[T], error) {
		old, err := bind.New(reflect.TypeFor[F](), t, m.bound.peer.options)
		run := func(p *Proxy[T], before, _ value.Value) { fn(p, bind.To[F](old, before)) }
		return notify[T]{run, t.Default}, err
	})
}

// ItemChangeKind is what happened to an item of an array or a map.
type ItemChangeKind uint8

// The kinds of change.
const (
	ItemAdded   = ItemChangeKind(itemdiff.Added)
	ItemChanged = ItemChangeKind(itemdiff.Changed)
	ItemRemoved = ItemChangeKind(itemdiff.Removed)
)

// String returns "added", "changed" or "removed".
func (k ItemChangeKind) String() string { return [...]string{"added", "changed", "removed"}[k] }

// ItemChange is one item that differs between two received values of an array or a map.
type ItemChange[K, V any] struct {
	Kind ItemChangeKind
	// Key is a map's key. For an array it is an int: the index now, or the one that a removed item had.
	Key K
	// Old is zero for an added item, and New for a removed one.
	Old, New V
}

// NotifyItems is Notify for an array or a map, with the items that changed in place of the old value. An item
// that only shifted, because others came or went, is not among them.
func NotifyItems[T, K, V any](m *Mirror[T], field string, fn func(p *Proxy[T], changes []ItemChange[K, V])) error {
	return m.addNotify(field, func(t *model.Type) (notify[T], error) {
		diff, keyType := itemdiff.Map, t.Key
		if t.Kind == model.Array {
			diff, keyType = itemdiff.Array, &model.Type{Kind: model.Int, IntRange: &model.IntRange{Hi: int64(t.Max)}}
		} else if t.Kind != model.Map {
			return notify[T]{}, fmt.Errorf("a %s has no items: use Notify", t.Kind)
		}
		key, keyErr := bind.New(reflect.TypeFor[K](), keyType, m.bound.peer.options)
		item, itemErr := bind.New(reflect.TypeFor[V](), t.Elem, m.bound.peer.options)
		run := func(p *Proxy[T], before, after value.Value) {
			var changes []ItemChange[K, V]
			for _, c := range diff(before.Items(), after.Items()) {
				changes = append(changes, itemChange[K, V](c, key, item))
			}
			fn(p, changes)
		}
		return notify[T]{run, value.List()}, errors.Join(keyErr, itemErr)
	})
}

func itemChange[K, V any](c itemdiff.Change, key, item *bind.Converter) ItemChange[K, V] {
	change := ItemChange[K, V]{Kind: ItemChangeKind(c.Kind), Key: bind.To[K](key, c.Key)}
	if c.Kind != itemdiff.Added {
		change.Old = bind.To[V](item, c.Old)
	}
	if c.Kind != itemdiff.Removed {
		change.New = bind.To[V](item, c.New)
	}
	return change
}

func (m *Mirror[T]) addNotify(name string, build func(*model.Type) (notify[T], error)) error {
	class := m.bound.class
	field := class.Field(name)
	if field == nil {
		return lacks(class.Name, "field", name, class.Fields, fieldName)
	}
	if !field.Notify {
		return fmt.Errorf("%s.%s lacks `notify: true` in the schema", class.Name, name)
	}
	fn, err := build(field.Type)
	if err != nil {
		return fmt.Errorf("%s.%s: %w", class.Name, name, err)
	}
	m.notifies[field.Index] = append(m.notifies[field.Index], fn)
	if m.hooks.NotifyOnSpawn {
		for p := range m.All() {
			if p.announced {
				fn.run(p, fn.initial, p.core.Values[field.Index])
			}
		}
	}
	return nil
}

func (m *Mirror[T]) notifySpawn(p *Proxy[T]) {
	if !m.hooks.NotifyOnSpawn {
		return
	}
	for i := range m.bound.class.Fields {
		for _, notify := range m.notifies[i] {
			notify.run(p, notify.initial, p.core.Values[i])
		}
	}
}
