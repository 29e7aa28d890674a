package bind

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/text/suggest"
)

// match is a Go field, its Offset counted from the outermost struct, and the index of its schema name.
type match struct {
	reflect.StructField
	index int
}

// matchFields pairs the fields of a Go struct, and of those that it embeds, with schema names. It reports
// every field that has no partner.
func matchFields(goType reflect.Type, owner string, names []string) ([]match, error) {
	m := matcher{owner: owner, names: names, folded: map[string][]int{}, takenBy: map[int]string{}}
	for i, name := range names {
		m.folded[fold(name)] = append(m.folded[fold(name)], i)
	}
	m.walk(goType, 0)
	return m.matches, errors.Join(m.problems...)
}

func fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

type matcher struct {
	owner    string
	names    []string
	folded   map[string][]int // indexes of names
	takenBy  map[int]string   // Go names
	matches  []match
	problems []error
}

func (m *matcher) walk(goType reflect.Type, offset uintptr) {
	for f := range goType.Fields() {
		f.Offset += offset
		tag := f.Tag.Get("rep")
		switch {
		case tag == "-":
		case tag == "" && f.Anonymous && f.Type.Kind() == reflect.Struct && m.folded[fold(f.Name)] == nil:
			m.walk(f.Type, f.Offset)
		case tag != "" || f.IsExported():
			if err := m.add(f, tag); err != nil {
				m.problems = append(m.problems, fmt.Errorf("field %s %w", f.Name, err))
			}
		}
	}
}

func (m *matcher) add(f reflect.StructField, tag string) error {
	found := m.folded[fold(f.Name)]
	if tag != "" {
		index := slices.Index(m.names, tag)
		if index < 0 {
			return fmt.Errorf("is tagged %q, which %s lacks%s", tag, m.owner, suggest.Hint(tag, m.names))
		}
		found = []int{index}
	}
	switch {
	case len(found) == 0 && f.Anonymous && f.Type.Kind() == reflect.Pointer:
		return errors.New("is an embedded pointer: embed the struct itself, or tag it `rep:\"-\"`")
	case len(found) == 0:
		return fmt.Errorf("matches nothing in %s (tag it `rep:\"-\"` to leave it out)%s",
			m.owner, suggest.Hint(fold(f.Name), m.names))
	case len(found) > 1:
		return fmt.Errorf("could be %q or %q: choose with a `rep` tag", m.names[found[0]], m.names[found[1]])
	case m.takenBy[found[0]] != "":
		return fmt.Errorf("matches %q, and so does field %s", m.names[found[0]], m.takenBy[found[0]])
	}
	m.takenBy[found[0]] = f.Name
	m.matches = append(m.matches, match{f, found[0]})
	return nil
}

// Embedded returns the offset of inner within outer, which is inner itself or embeds it at any depth.
func Embedded(outer, inner reflect.Type) (offset uintptr, ok bool) {
	if outer == inner || outer.Kind() != reflect.Struct {
		return 0, outer == inner
	}
	for f := range outer.Fields() {
		if f.Anonymous {
			if offset, ok := Embedded(f.Type, inner); ok {
				return f.Offset + offset, true
			}
		}
	}
	return 0, false
}
