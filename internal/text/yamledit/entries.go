package yamledit

import (
	"errors"
	"fmt"
	"slices"

	"github.com/repwright/repwright/internal/text/yamldoc"
)

// End is the index of Insert, InsertKey and Move that means after the last entry.
const End = -1

// onEntry edits an entry that must be there.
func (f *File) onEntry(path Path, edit func(*item) error) error {
	return f.atomically(path, func() error {
		if len(path) == 0 || f.Get(path) == nil {
			return errors.New("there is no such entry")
		}
		it, rest, err := f.reach(path)
		if err != nil {
			return err
		}
		if len(rest) > 0 {
			return fmt.Errorf("it is merged in from line %d; change it there", f.Get(path).Line)
		}
		return edit(it)
	})
}

// Insert puts an item, written as for Set, into the list at path, before the one at index. It makes the list
// if there is none.
func (f *File) Insert(path Path, index int, yaml string) error {
	value, err := parseSnippet(yaml)
	if err != nil {
		return err
	}
	list := f.Get(path)
	switch {
	case !list.IsNull() && list.Kind != yamldoc.List:
		return fmt.Errorf("cannot add to %s: it is %s, not a list", path, list.Describe())
	case len(list.Elements()) > 0:
		return f.insert(path, index, "", value)
	case value.node.Kind == yamldoc.Map:
		return f.Set(path, "- "+indented(value.text, 2))
	default:
		return f.Set(path, "["+value.inline()+"]")
	}
}

// InsertKey is Set for a new key of the map at path, which goes before the entry at index.
func (f *File) InsertKey(path Path, index int, key, yaml string) error {
	if f.Get(path).Get(key) != nil {
		return fmt.Errorf("%q is already in %s", key, path)
	}
	value, err := parseSnippet(yaml)
	if err != nil {
		return err
	}
	if len(f.Get(path).Entries()) == 0 {
		return f.Set(path.With(key), yaml)
	}
	return f.insert(path, index, key, value)
}

func (f *File) insert(path Path, index int, key string, value snippet) error {
	return f.atomically(path, func() error {
		parent, _, err := f.reach(path.With(key))
		if err != nil {
			return err
		}
		if index < 0 || index > len(parent.kids) {
			index = len(parent.kids)
		}
		return f.add(parent, index, key, value)
	})
}

// add puts an entry into a list or map. Only a flow collection can be empty.
func (f *File) add(parent *item, index int, key string, value snippet) error {
	entry, inMap := value.item, parent.node.Kind == yamldoc.Map
	var text string
	switch {
	case inMap && parent.isFlow():
		entry, text = keyed(entry, key), Scalar(key)+": "+value.inline()
	case inMap:
		entry, text = keyed(entry, key), Scalar(key)+":"+value.afterKey(f.indentStep())
	case parent.isFlow():
		text = value.inline()
	default:
		text = "- " + indented(value.text, 2)
	}
	return f.addText(parent, index, entry, indented(text, f.column(parent.content)))
}

func (f *File) addText(parent *item, index int, entry *item, text string) error {
	meant := withKids(parent, slices.Insert(slices.Clone(parent.kids), index, entry))
	if parent.isFlow() {
		return f.apply(meant, f.flowInsert(parent, index, text)...)
	}
	return f.apply(meant, f.blockInsert(parent, index, text))
}

// Delete removes the entry at path, if there is one. Comments on lines of their own around it stay, and
// aliases of anything in it become copies.
func (f *File) Delete(path Path) error {
	if f.problem == nil && f.Get(path) == nil {
		return nil
	}
	return f.onEntry(path, func(it *item) error {
		if err := f.releaseAliases(it); err != nil {
			return err
		}
		it, _ = f.descend(path)
		meant := withKids(it.parent, slices.Delete(slices.Clone(it.parent.kids), it.index(), it.index()+1))
		if it.parent.isFlow() {
			return f.apply(meant, f.flowDelete(it)...)
		}
		return f.apply(meant, f.blockDelete(it)...)
	})
}

// releaseAliases writes out each alias that stands outside an entry and depends on an anchor inside it.
func (f *File) releaseAliases(entry *item) error {
	inside := map[*yamldoc.Node]bool{}
	entry.walk(func(it *item) { inside[it.node] = true })
	meant := intent{values: map[*item]*item{}}
	var splices []splice
	f.root.walk(func(it *item) {
		if inside[it.node.Target] && !inside[it.node] {
			text := Flow(it.node)
			meant.values[it], splices = Parse(text).root, append(splices, f.inPlace(it, text))
		}
	})
	if len(splices) == 0 {
		return nil
	}
	return f.apply(meant, splices...)
}

// Move takes the entry at path, with its comments, to another index in its list or map.
func (f *File) Move(path Path, index int) error {
	return f.onEntry(path, func(it *item) error {
		old := it.parent.kids
		if index < 0 || index >= len(old) {
			index = len(old) - 1
		}
		order := slices.Insert(slices.Delete(slices.Clone(old), it.index(), it.index()+1), index, it)
		parts := []func(*item) (from, to int){f.blockExtent}
		if it.parent.isFlow() {
			parts = f.flowParts(it.parent)
		}
		var splices []splice
		for i, entry := range order {
			for _, part := range parts {
				if entry != old[i] {
					from, to := part(entry)
					moved := splice{text: f.text[from:to]}
					moved.from, moved.to = part(old[i])
					splices = append(splices, moved)
				}
			}
		}
		return f.apply(withKids(it.parent, order), splices...)
	})
}

// Duplicate puts a copy of the entry at path after it. In a map, the copy gets the given key.
func (f *File) Duplicate(path Path, key string) error {
	return f.onEntry(path, func(it *item) error {
		entry, text, at := it, "", it.lead
		if it.key != nil {
			if it.parent.node.Get(key) != nil {
				return fmt.Errorf("%q is already taken", key)
			}
			entry, text, at = keyed(it, key), scalarText(key, it.key.node.Style, true), it.key.end
		}
		it.walk(func(inner *item) { // a second anchor of one name would capture the aliases below it
			end := f.afterAnchor(inner)
			if end > inner.start && inner.start >= at {
				text += f.text[at:max(backBlanks(f.text, inner.start), at)]
				at = end
			}
		})
		return f.addText(it.parent, it.index()+1, entry, text+f.text[at:f.sourceEnd(it)])
	})
}

// RenameKey gives the entry at path another key.
func (f *File) RenameKey(path Path, key string) error {
	return f.onEntry(path, func(it *item) error {
		switch {
		case it.key == nil:
			return errors.New("an item of a list has no key")
		case it.key.node.Value != key && it.parent.node.Get(key) != nil:
			return fmt.Errorf("%q is already taken", key)
		}
		return f.rewrite([]Replacement{Whole(it.key.node, key)})
	})
}
