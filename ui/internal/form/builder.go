package form

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/repwright/repwright/internal/design/expression"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/yamldoc"
)

// builder adds to a form the rows for the keys of one map.
type builder struct {
	File
	rows *[]Row
	item Item // whose form it is
	base Item // the map

	// short is the key that the map stands for when it is written as a single word, as `type` in `health: int`.
	short string
	// fallbacks are the maps whose keys hold where this one has none: a class's ancestors, or named types.
	fallbacks []Item
	// seed is what the map starts as when its first key is written, if it is not empty.
	seed *yamldoc.Node
	// expand is what makes room for the map, in an owner that is written as a single word.
	expand []Edit
}

// under returns a builder for the map under a key.
func (b *builder) under(key string) *builder {
	return &builder{File: b.File, rows: b.rows, item: b.item, base: In(b.base, key), expand: b.expansion()}
}

func (b *builder) shortened() bool {
	n := b.At(b.base)
	return b.short != "" && is(n, yamldoc.Scalar) && !n.IsNull()
}

// expansion returns the edits after which the map can take keys.
func (b *builder) expansion() []Edit {
	if !b.shortened() {
		return slices.Clip(b.expand)
	}
	return []Edit{{Set, b.base, "{" + b.short + ": " + flow(b.At(b.base)) + "}"}}
}

// own returns what the map itself has under a key.
func (b *builder) own(key string) *yamldoc.Node {
	switch n := b.At(b.base); {
	case b.shortened() && key == b.short:
		return n
	case n == nil:
		return child(b.seed, key)
	default:
		return child(n, key)
	}
}

// inherited returns what the nearest fallback has under a key, and that fallback's name.
func (b *builder) inherited(key string) (*yamldoc.Node, string) {
	for _, fallback := range b.fallbacks {
		if n := b.At(In(fallback, key)); n != nil {
			return n, last(fallback)
		}
	}
	return nil, ""
}

// effective returns what holds for a key.
func (b *builder) effective(key string) *yamldoc.Node {
	if n := b.own(key); n != nil {
		return n
	}
	n, _ := b.inherited(key)
	return n
}

// Incomplete is the error of a row that is not wrong, but only half filled in.
type Incomplete string

func (e Incomplete) Error() string { return string(e) }

// change is a key's new value as YAML; "" takes the key away.
type change struct{ key, yaml string }

// put returns the edits that make the changes. It moves between the short and the long form as needed, and
// takes away a map of settings whose last key goes.
func (b *builder) put(changes ...change) []Edit {
	n := b.At(b.base)
	edits := b.expansion()
	if n == nil && b.seed != nil {
		n, edits = b.seed, append(edits, Edit{Set, b.base, flow(b.seed)})
	}
	after := map[string]string{}
	if b.shortened() {
		after[b.short] = flow(n)
	} else if n != nil {
		for _, p := range n.Entries() {
			after[p.Key.Value] = flow(p.Value)
		}
	}
	var removals []Edit // last, so that the map is never empty on the way
	for _, c := range changes {
		if _, has := after[c.key]; c.yaml != "" {
			after[c.key], edits = c.yaml, append(edits, Edit{Set, In(b.base, c.key), c.yaml})
		} else if has {
			delete(after, c.key)
			removals = append(removals, Edit{Op: Delete, Place: In(b.base, c.key)})
		}
	}
	inline := n == nil || n.Style != yamldoc.Block && n.Anchor == ""
	switch word := after[b.short]; {
	case len(after) == 1 && bare.MatchString(word) && inline && b.short == "type":
		return []Edit{{Set, b.base, word}}
	case len(after) == 0 && len(removals) > 0 && len(b.base) > len(b.item) && b.seed == nil:
		return []Edit{{Op: Delete, Place: b.base}}
	}
	return append(edits, removals...)
}

// add appends a row, and returns it for further settings until the next one is added.
func (b *builder) add(row Row) *Row {
	*b.rows = append(*b.rows, row)
	return &(*b.rows)[len(*b.rows)-1]
}

func (b *builder) heading(title, help string) { b.add(Row{Control: Heading, Label: title, Help: help}) }

func (b *builder) note(text string) { b.add(Row{Control: Note, Label: text}) }

func (b *builder) place(key string) Item {
	if b.shortened() && key == b.short {
		return b.base
	}
	return In(b.base, key)
}

// box adds an entry for a key. Emptying it takes the key away, and hint says what holds then.
func (b *builder) box(key, label, hint, help string, encode func(string) (string, error)) *Row {
	if n, from := b.inherited(key); n != nil {
		hint = text(n) + " (" + from + ")"
	}
	return b.add(Row{
		Control: Box, Label: label, Help: help, Place: b.place(key),
		Values: []string{text(b.own(key))}, Hints: []string{hint},
		Write: func(values ...string) ([]Edit, error) {
			typed := strings.TrimSpace(values[0])
			if typed == "" {
				return b.put(change{key, ""}), nil
			}
			yaml, err := encode(typed)
			return b.put(change{key, yaml}), err
		},
	})
}

func asText(typed string) (string, error)   { return yamldoc.Quote(typed), nil }
func asScalar(typed string) (string, error) { return scalar(typed), nil }

// asLiteral takes a list, a map or quoted text as the YAML that it is, and anything else as one scalar.
func asLiteral(typed string) (string, error) {
	if !strings.ContainsAny(typed[:1], `[{"'`) {
		return scalar(typed), nil
	}
	doc, problems := yamldoc.Parse(typed)
	if len(problems) > 0 {
		return "", errors.New(problems[0].Message)
	}
	return flow(doc.Root), nil
}

// asList also takes a list's items without their brackets.
func asList(typed string) (string, error) {
	if typed[0] != '[' {
		typed = "[" + typed + "]"
	}
	return asLiteral(typed)
}

// asOneOrList takes one value, or several with commas between them.
func asOneOrList(typed string) (string, error) {
	if strings.Contains(typed, ",") {
		return asList(typed)
	}
	return asLiteral(typed)
}

func (b *builder) doc() *Row {
	row := b.box("doc", "Doc", "", "A note for your team. It goes into exported code as a comment.", asText)
	row.Prose = true
	return row
}

func (b *builder) amount(key, label, hint, help string) *Row {
	return b.box(key, label, hint, help, asScalar)
}

func (b *builder) literal(key, label, hint, help string) *Row {
	row := b.box(key, label, hint, help, asLiteral)
	row.Code = true
	return row
}

// scope says what an expression may name, for completion.
func (b *builder) scope(fields []*model.Field, inputs model.Input) expression.Scope {
	return expression.Scope{Design: b.Design, Fields: fields, Inputs: inputs}
}

func (b *builder) expr(key, label, hint, help string, scope expression.Scope) *Row {
	row := b.amount(key, label, hint, help)
	row.Code, row.Complete = true, completer(scope)
	return row
}

func completer(scope expression.Scope) func(string, int) []expression.Completion {
	if scope.Design == nil {
		scope.Design = &model.Design{}
	}
	return func(text string, cursor int) []expression.Completion { return expression.Complete(text, cursor, scope) }
}

// words completes the name at the cursor from a list.
func words(names []string) func(string, int) []expression.Completion {
	return func(text string, cursor int) []expression.Completion {
		before := []rune(text)[:cursor]
		start := cursor
		for start > 0 && !strings.ContainsRune(" ,[", before[start-1]) {
			start--
		}
		var found []expression.Completion
		for _, name := range names {
			if strings.HasPrefix(name, string(before[start:])) {
				found = append(found, expression.Completion{Text: name, Start: start, End: cursor})
			}
		}
		return found
	}
}

// check adds a tick box. The key is written only when it differs from what would hold without it.
func (b *builder) check(key, label string, usual bool, help string) *Row {
	if n, _ := b.inherited(key); n != nil {
		usual = isTrue(n)
	}
	on := usual
	if n := b.own(key); n != nil {
		on = isTrue(n)
	}
	return b.add(Row{
		Control: Check, Label: label, Help: help, Place: b.place(key), Values: []string{strconv.FormatBool(on)},
		Write: func(values ...string) ([]Edit, error) {
			if values[0] == strconv.FormatBool(usual) {
				return b.put(change{key, ""}), nil
			}
			return b.put(change{key, values[0]}), nil
		},
	})
}

// none is the option that stands for an absent key with no default.
const none = "(none)"

// choice adds a list to choose from. Choosing usual takes the key away; "" means that the key is required.
func (b *builder) choice(key, label, usual string, options []string, help string) *Row {
	if n, from := b.inherited(key); n != nil {
		usual = text(n) + " (" + from + ")"
	}
	if usual != "" && !slices.Contains(options, usual) {
		options = append([]string{usual}, options...)
	}
	current := usual
	if n := b.own(key); n != nil {
		current = text(n)
	}
	return b.add(Row{
		Control: Choice, Label: label, Help: help, Place: b.place(key), Values: []string{current}, Options: options,
		Write: func(values ...string) ([]Edit, error) {
			if values[0] == usual {
				return b.put(change{key, ""}), nil
			}
			return b.put(change{key, scalar(values[0])}), nil
		},
	})
}

// numbers adds an entry for each number of the list at a place. put is given the list as YAML, or "" when
// every entry is empty.
func (b *builder) numbers(place Item, label, help string, hints []string, put func(yaml string) []Edit) *Row {
	values := make([]string, len(hints))
	for i := range values {
		values[i] = b.Text(In(place, strconv.Itoa(i)))
	}
	return b.add(Row{
		Control: Box, Label: label, Help: help, Place: place, Values: values, Hints: hints,
		Write: func(values ...string) ([]Edit, error) {
			var items []string
			if strings.TrimSpace(strings.Join(values, "")) == "" {
				return put(""), nil
			}
			for i, typed := range values {
				if typed = strings.TrimSpace(typed); typed == "" {
					if _, err := strconv.ParseFloat(hints[i], 64); err != nil {
						return nil, Incomplete("Now give the " + hints[i] + " value.")
					}
					typed = hints[i] // inherited
				}
				items = append(items, scalar(typed))
			}
			return put(list(items...)), nil
		},
	})
}

// replace returns a function for numbers that writes an entry of a list, which may not be emptied.
func replace(place Item) func(string) []Edit {
	return func(yaml string) []Edit {
		if yaml == "" {
			return nil
		}
		return []Edit{{Set, place, yaml}}
	}
}

// name adds the entry that renames an item.
func (b *builder) name(item Item, label, help string) *Row {
	place := item
	if KindOf(item).indexed && is(b.At(item), yamldoc.Map) {
		place = In(item, "name")
	}
	return b.add(Row{
		Control: NameBox, Label: label, Help: help, Place: place, Values: []string{b.Name(item)}, Hints: []string{""},
		Write: func(values ...string) ([]Edit, error) {
			return []Edit{{Rename, item, strings.TrimSpace(values[0])}}, nil
		},
	})
}

// mostLinks bounds a form's length; the outline has the rest.
const mostLinks = 40

// links adds a row that leads to each item of a list, and one that adds another.
func (b *builder) links(list Item) {
	names := b.Keys(list)
	for _, key := range names[:min(len(names), mostLinks)] {
		item := In(list, key)
		b.add(Row{Control: Link, Label: b.Name(item), Place: item, Values: []string{b.Summary(item)}})
	}
	if len(names) > mostLinks {
		b.note(fmt.Sprintf("The outline has %d more.", len(names)-mostLinks))
	}
	b.adders(list)
}

// adders adds a button for each list.
func (b *builder) adders(lists ...Item) {
	for _, list := range lists {
		kind := KindIn(list)
		b.add(Row{Control: Adder, Label: "Add " + kind.Noun, Help: kind.Help, Place: list})
	}
}

// entry makes a row that of an entry in a list or a map, which goes by its own button and not by being emptied.
func entry(row *Row) *Row {
	write := row.Write
	row.Listed = true
	row.Write = func(values ...string) ([]Edit, error) {
		if strings.TrimSpace(strings.Join(values, "")) == "" {
			return nil, Incomplete("Give a value, or remove the entry.")
		}
		return write(values...)
	}
	return row
}
