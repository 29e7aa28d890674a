package model

import "slices"

// Finder looks names up in long lists without searching them each time, for code that resolves many names. The lists
// must not change while it is in use, and only one goroutine may use it. A nil Finder searches.
type Finder struct {
	indexes map[listID]map[string]int
}

// listID identifies a list by where it starts and how long it is.
type listID struct {
	first  any
	length int
}

// shortList is the length up to which searching is as quick as a map.
const shortList = 16

// place returns where the first item of that name is in a list, or -1.
func place[T any](f *Finder, list []T, nameOf func(T) string, name string) int {
	if f == nil || len(list) <= shortList {
		return slices.IndexFunc(list, func(item T) bool { return nameOf(item) == name })
	}
	id := listID{&list[0], len(list)}
	index := f.indexes[id]
	if index == nil {
		index = make(map[string]int, len(list))
		for i, item := range slices.Backward(list) {
			index[nameOf(item)] = i
		}
		if f.indexes == nil {
			f.indexes = map[listID]map[string]int{}
		}
		f.indexes[id] = index
	}
	i, found := index[name]
	if !found {
		return -1
	}
	return i
}

// Find returns the declaration of that name in a list, or nil.
func Find[T interface{ declared() string }](f *Finder, list []T, name string) (none T) {
	i := place(f, list, T.declared, name)
	if i < 0 {
		return none
	}
	return list[i]
}

// Value returns the index of an enum's value, or -1.
func (f *Finder) Value(e *Enum, name string) int {
	return place(f, e.Values, func(value string) string { return value }, name)
}
