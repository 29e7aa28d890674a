// Package form describes the editor's forms as data: which items a design has, which rows each item shows,
// and which edits to the file a change in a row stands for. It knows nothing of widgets.
//
// Forms are read from the file as it is written, not from the checked design, so they also work on a design
// with errors. The last good design only adds suggestions.
package form

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/yamldoc"
	"github.com/repwright/repwright/internal/text/yamledit"
	"github.com/repwright/repwright/ui/internal/selection"
)

// Item is a place in the file.
type Item = selection.Item

// File is a design as forms see it.
type File struct {
	Root   *yamldoc.Node // nil when the text is not YAML
	Design *model.Design // the last one without errors; may be nil
}

// At returns what is written at a place, or nil.
func (f File) At(item Item) *yamldoc.Node {
	n := f.Root
	for _, key := range item {
		n = child(n, key)
	}
	return n
}

// Text returns what is written at a place, on one line, or "".
func (f File) Text(item Item) string { return text(f.At(item)) }

// Keys returns the keys of the map at a place, or the indexes of the list.
func (f File) Keys(item Item) []string { return keysOf(f.At(item)) }

func child(n *yamldoc.Node, key string) *yamldoc.Node {
	if n == nil {
		return nil
	}
	if n.Kind != yamldoc.List {
		return n.Get(key)
	}
	if i, err := strconv.Atoi(key); err == nil && i >= 0 && i < len(n.Items) {
		return n.Items[i].Resolve()
	}
	return nil
}

func keysOf(n *yamldoc.Node) []string {
	if n == nil {
		return nil
	}
	var names []string
	for _, p := range n.Entries() {
		if !strings.HasPrefix(p.Key.Value, "x-") {
			names = append(names, p.Key.Value)
		}
	}
	for i := range n.Items {
		names = append(names, strconv.Itoa(i))
	}
	return names
}

func is(n *yamldoc.Node, kind yamldoc.Kind) bool { return n != nil && n.Kind == kind }

func isTrue(n *yamldoc.Node) bool {
	if n == nil {
		return false
	}
	b, err := n.Bool()
	return err == nil && b
}

// text is a node as a box shows it: a scalar without its quotes, and anything else in flow style.
func text(n *yamldoc.Node) string {
	switch {
	case n == nil:
		return ""
	case n.Kind == yamldoc.Scalar:
		return strings.ReplaceAll(strings.TrimSpace(n.Value), "\n", " ")
	default:
		return flow(n)
	}
}

func flow(n *yamldoc.Node) string { return yamledit.Flow(n) }

func list(items ...string) string { return "[" + strings.Join(items, ", ") + "]" }

// bare matches numbers, amounts such as 2% and 50ms, and single words, which all mean themselves unquoted.
var bare = regexp.MustCompile(`^[-+]?[\w.][-+\w.%]*$`)

// scalar writes what a user typed as one YAML scalar, which keeps numbers and true a number and true.
func scalar(typed string) string {
	if bare.MatchString(typed) {
		return typed
	}
	return yamldoc.Quote(typed)
}

// In returns the place that lies under item by the given keys.
func In(item Item, keys ...string) Item { return slices.Concat(item, keys) }

// Parent returns the place that holds item.
func Parent(item Item) Item { return slices.Clip(item[:max(len(item)-1, 0)]) }

// Within reports whether item is outer or lies inside it.
func Within(item, outer Item) bool {
	return len(item) >= len(outer) && slices.Equal(item[:len(outer)], outer)
}

func last(item Item) string {
	if len(item) == 0 {
		return ""
	}
	return item[len(item)-1]
}

// Lineage returns a class or a struct, then what it extends, and so on. It ends at a loop.
func (f File) Lineage(item Item) []Item {
	var line []Item
	for f.At(item) != nil && !slices.ContainsFunc(line, func(seen Item) bool { return slices.Equal(seen, item) }) {
		line = append(line, item)
		item = In(Parent(item), f.Text(In(item, "extends")))
	}
	return line
}

// Members returns the fields or the calls of a class or a struct, those that it inherits first.
func (f File) Members(owner Item, key string) []Item {
	var members []Item
	for _, ancestor := range slices.Backward(f.Lineage(owner)) {
		for _, name := range f.Keys(In(ancestor, key)) {
			members = append(members, In(ancestor, key, name))
		}
	}
	return members
}

// Declared returns where an item is written: in an ancestor if it is inherited, and otherwise the nearest
// item of the outline that holds it and still exists.
func (f File) Declared(item Item) Item {
	if len(item) >= 4 && (item[0] == "classes" || item[0] == "structs") {
		for _, ancestor := range f.Lineage(item[:2]) {
			if f.At(In(ancestor, item[2:4]...)) != nil {
				item = In(ancestor, item[2:]...)
				break
			}
		}
	}
	for ; len(item) > 0; item = Parent(item) {
		if kind := KindOf(item); kind != nil && !kind.Inline && f.At(item) != nil {
			break
		}
		if kind := KindIn(item); kind != nil && kind.Grouped && f.At(Parent(item)) != nil {
			break
		}
	}
	return item
}
