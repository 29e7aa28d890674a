package bind

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"sync"
	"unsafe"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

func (o Options) newText(goType reflect.Type, t *model.Type) (*Converter, error) {
	kind := goType.Kind()
	switch {
	case kind == reflect.String:
		return &Converter{
			load:  func(p unsafe.Pointer, dst *value.Value) { dst.SetText(*(*string)(p)) },
			store: func(p unsafe.Pointer, v value.Value, _ mode) { *(*string)(p) = v.Text() },
		}, nil
	case kind == reflect.Slice && goType.Elem().Kind() == reflect.Uint8:
		return &Converter{
			traits: traits{remembers: true},
			load:   func(p unsafe.Pointer, dst *value.Value) { loadBytes(*(*[]byte)(p), dst) },
			store: func(p unsafe.Pointer, v value.Value, _ mode) {
				*(*[]byte)(p) = append([]byte(nil), v.Text()...)
			},
		}, nil
	case kind == reflect.Array && goType.Elem().Kind() == reflect.Uint8 && (o.SendOnly || goType.Len() == t.Max):
		n := goType.Len()
		return &Converter{
			traits: traits{remembers: true},
			load:   func(p unsafe.Pointer, dst *value.Value) { loadBytes(unsafe.Slice((*byte)(p), n), dst) },
			store: func(p unsafe.Pointer, v value.Value, _ mode) {
				b := unsafe.Slice((*byte)(p), n)
				clear(b[copy(b, v.Text()):])
			},
		}, nil
	}
	return nil, misfit(goType, "text or bytes", fmt.Sprintf("string, []byte or [%d]byte", t.Max))
}

// loadBytes copies b only when it has changed. A view of b would be cheaper, but the engine keeps strings.
func loadBytes(b []byte, dst *value.Value) {
	if dst.Text() != string(b) {
		dst.SetText(string(b))
	}
}

func (o Options) newArray(goType reflect.Type, t *model.Type) (*Converter, error) {
	fits := goType.Kind() == reflect.Array && (o.SendOnly || t.Fixed && goType.Len() == t.Max)
	if goType.Kind() != reflect.Slice && !fits {
		if t.Fixed {
			return nil, misfit(goType, fmt.Sprintf("an array of %d", t.Max), "a Go array of that length, or a slice")
		}
		return nil, misfit(goType, "an array of varying length", "a slice")
	}
	item, err := New(goType.Elem(), t.Elem, o)
	if err != nil {
		return nil, fmt.Errorf("items: %w", err)
	}
	if goType.Kind() == reflect.Slice {
		return newSlice(goType, item), nil
	}
	n, size := goType.Len(), goType.Elem().Size()
	return &Converter{
		traits: item.traits,
		load:   func(p unsafe.Pointer, dst *value.Value) { loadItems(item, p, size, dst.Resize(n)) },
		store: func(p unsafe.Pointer, v value.Value, m mode) {
			for i, x := range v.Items()[:min(n, len(v.Items()))] {
				item.store(unsafe.Add(p, uintptr(i)*size), x, m)
			}
		},
	}, nil
}

func newSlice(goType reflect.Type, item *Converter) *Converter {
	size := goType.Elem().Size()
	return &Converter{
		traits: item.traits,
		load: func(p unsafe.Pointer, dst *value.Value) {
			data, n := sliceAt(p)
			loadItems(item, data, size, dst.Resize(n))
		},
		store: func(p unsafe.Pointer, v value.Value, m mode) {
			old, items := at(goType, p), v.Items()
			if len(items) == 0 {
				old.SetZero()
				return
			}
			fresh := reflect.MakeSlice(goType, len(items), len(items))
			kept := reflect.Copy(fresh, old) // items keep their local members, by index
			for i, x := range items {
				item.store(unsafe.Add(fresh.UnsafePointer(), uintptr(i)*size), x, m || i >= kept)
			}
			old.Set(fresh)
		},
	}
}

// sliceAt reads the header of a slice of any type.
func sliceAt(p unsafe.Pointer) (data unsafe.Pointer, n int) {
	s := *(*[]struct{})(p)
	return unsafe.Pointer(unsafe.SliceData(s)), len(s)
}

func loadItems(item *Converter, data unsafe.Pointer, size uintptr, dst []value.Value) {
	for i := range dst {
		item.load(unsafe.Add(data, uintptr(i)*size), &dst[i])
	}
}

// goMap converts a Go map. Only reflection can reach into one, through addressable copies of each pair.
type goMap struct {
	goType    reflect.Type
	key, item *Converter
	cursors   sync.Pool // of *cursor
}

type cursor struct {
	iter      reflect.MapIter
	key, item reflect.Value
}

func (o Options) newMap(goType reflect.Type, t *model.Type) (*Converter, error) {
	if goType.Kind() != reflect.Map {
		return nil, misfit(goType, "a map", "a Go map")
	}
	key, err := New(goType.Key(), t.Key, o)
	if err != nil {
		return nil, fmt.Errorf("keys: %w", err)
	}
	item, err := New(goType.Elem(), t.Elem, o)
	if err != nil {
		return nil, fmt.Errorf("items: %w", err)
	}
	g := &goMap{goType: goType, key: key, item: item}
	g.cursors.New = func() any {
		return &cursor{key: reflect.New(goType.Key()).Elem(), item: reflect.New(goType.Elem()).Elem()}
	}
	return &Converter{load: g.load, store: g.store, traits: item.traits}, nil
}

func (g *goMap) load(p unsafe.Pointer, dst *value.Value) {
	c, _ := g.cursors.Get().(*cursor)
	defer g.cursors.Put(c)
	m := at(g.goType, p)
	pairs := dst.Resize(m.Len())
	c.iter.Reset(m)
	for i := 0; c.iter.Next(); i++ {
		item := c.item
		if g.item.borrows {
			item = reflect.New(g.goType.Elem()).Elem()
		}
		c.key.SetIterKey(&c.iter)
		item.SetIterValue(&c.iter)
		pair := pairs[i].Resize(2)
		g.key.load(c.key.Addr().UnsafePointer(), &pair[0])
		g.item.load(item.Addr().UnsafePointer(), &pair[1])
	}
	c.iter.Reset(reflect.Value{})
	slices.SortFunc(pairs, func(a, b value.Value) int { return compare(a.Items()[0], b.Items()[0]) })
}

// compare orders the keys of a map, which Go hands out in no order.
func compare(a, b value.Value) int {
	return cmp.Or(cmp.Compare(a.Int(), b.Int()), cmp.Compare(a.Text(), b.Text()))
}

func (g *goMap) store(p unsafe.Pointer, v value.Value, m mode) {
	old := at(g.goType, p)
	c, _ := g.cursors.Get().(*cursor)
	defer g.cursors.Put(c)
	fresh := reflect.MakeMapWithSize(g.goType, len(v.Items()))
	for _, pair := range v.Items() {
		c.key.SetZero()
		c.item.SetZero()
		g.key.store(c.key.Addr().UnsafePointer(), pair.Items()[0], whole)
		kept := old.MapIndex(c.key) // items keep their local members, by key
		if kept.IsValid() {
			c.item.Set(kept)
		}
		g.item.store(c.item.Addr().UnsafePointer(), pair.Items()[1], m || mode(!kept.IsValid()))
		fresh.SetMapIndex(c.key, c.item)
	}
	old.Set(fresh)
}
