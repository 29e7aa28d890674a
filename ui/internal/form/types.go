package form

import (
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/design/keys"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/yamldoc"
)

// resolve follows a type's name through `types` to what it is built on. It also returns the entries on the way.
// The kind is nil if the name is unknown.
func (f File) resolve(name string) (*keys.Kind, []Item) {
	var through []Item
	for {
		entry := Item{"types", name}
		if f.At(entry) == nil || slices.ContainsFunc(through, func(seen Item) bool { return seen[1] == name }) {
			break
		}
		through, name = append(through, entry), f.typeName(entry)
	}
	kind, isBuiltIn := keys.BuiltIn(name)
	switch {
	case f.At(Item{"enums", name}) != nil:
		return &keys.Kinds[model.EnumKind], through
	case f.At(Item{"structs", name}) != nil:
		return &keys.Kinds[model.StructKind], through
	case isBuiltIn:
		return &kind, through
	}
	return nil, through
}

// declaration returns the named type, enum or struct of that name, or nil.
func (f File) declaration(name string) Item {
	for _, section := range typeSections {
		item := (Item{section, name})
		if f.At(item) != nil {
			return item
		}
	}
	return nil
}

var typeSections = []string{"types", "enums", "structs"}

// typeName returns the name of the type that is written at a place, in either form.
func (f File) typeName(place Item) string {
	n := f.At(place)
	if !is(n, yamldoc.Map) {
		return text(n)
	}
	return f.Text(In(place, "type"))
}

// typeNames lists the types that can be chosen: the design's own, then the built-in ones.
func (f File) typeNames(except Item) []string {
	var names []string
	for _, section := range typeSections {
		for _, name := range f.Keys(Item{section}) {
			if !Within(except, Item{section, name}) {
				names = append(names, name)
			}
		}
	}
	for _, name := range keys.BuiltInNames() {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// typed makes the builder that of a type, and returns what the type is built on, or nil.
func (b *builder) typed() *keys.Kind {
	t, through := b.resolve(b.typeName(b.base))
	b.short, b.fallbacks, b.variant = "type", through, variantOf(t)
	return t
}

func variantOf(t *keys.Kind) string {
	if t == nil {
		return ""
	}
	return t.Kind.String()
}

// typeRows adds the choice of a type and that type's own options.
func (b *builder) typeRows() *keys.Kind {
	t := b.typed()
	row := b.choiceAmong("type", b.typeNames(b.item))
	row.Write = func(values ...string) ([]Edit, error) { return b.retype(values[0]), nil }
	declared := b.declaration(row.Values[0])
	if declared != nil {
		b.add(Row{Control: Link, Label: "Edit " + last(declared), Place: declared, Values: []string{"for all of its uses"}})
	} else if t != nil && len(b.base) == len(b.item) {
		b.note(t.Help)
	}
	if t != nil {
		b.optionRows(*t)
	}
	return t
}

func (b *builder) optionRows(t keys.Kind) {
	switch t.Kind {
	case model.Int, model.Float, model.Vec2, model.Vec3:
		b.numberRows(t)
	case model.Angle, model.Rotator, model.Normal, model.Quat:
		b.turnRows(t)
	case model.Flags:
		b.choiceAmong("of", b.Keys(Item{"enums"}))
	case model.Array:
		b.excluding(b.amount("max"), "length")
		b.excluding(b.amount("length"), "max")
		b.inner("of")
	case model.Map:
		b.keyRows("max")
		b.inner("key")
		b.inner("of")
	case model.OneOf:
		b.box("of", asList).Complete = words(b.Keys(Item{"structs"}))
	case model.Ref, model.ClassKind:
		b.choiceAmong("of", b.Keys(Item{"classes"}))
	case model.Custom:
		b.keyRows("serializer", "version", "config")
		b.inner("like")
	case model.Bool, model.EnumKind, model.String, model.Bytes, model.StructKind:
		b.keyRows(b.table.Options(b.variant)...)
	}
}

// excluding makes writing a row take away a key that contradicts it.
func (b *builder) excluding(row *Row, other string) {
	key := last(row.Place)
	row.Write = func(values ...string) ([]Edit, error) {
		typed := strings.TrimSpace(values[0])
		if typed != "" {
			return b.put(change{key, scalar(typed)}, change{other, ""}), nil
		}
		return b.put(change{key, ""}), nil
	}
}

// inner adds the rows of a type inside this one, unless that comes from a named type.
func (b *builder) inner(key string) {
	if b.own(key) == nil {
		b.choiceOr(key, none, b.typeNames(b.item))
		return
	}
	at := len(*b.rows)
	b.under(key).typeRows()
	(*b.rows)[at].Label, (*b.rows)[at].Help = b.spec(key).Label, b.spec(key).Help
	for i := at + 1; i < len(*b.rows); i++ {
		row := &(*b.rows)[i]
		if row.Control != Note {
			row.Depth++
		}
	}
}

// retype returns the edits that change a type. Options that the new type lacks, or reads differently, go, and
// those that it needs are given a start.
func (b *builder) retype(name string) []Edit {
	to, through := b.resolve(name)
	variant := variantOf(to)
	changes := []change{{"type", scalar(name)}, {"code", ""}}
	alike := len(through) == 0 && b.takes("precision") && b.table.Takes("precision", variant) && !b.perAxis()
	if !alike {
		for _, key := range append(b.table.Options(b.variant), "default") {
			changes = append(changes, change{key, ""})
		}
	}
	if to == nil || !to.Coded {
		changes = append(changes, change{"predict", ""})
	}
	if !hasError(to) {
		changes = append(changes, change{"tolerance", ""})
	}
	if len(through) > 0 {
		return b.put(changes...)
	}
	start := func(key, yaml string) {
		changes = append(slices.DeleteFunc(changes, func(c change) bool { return c.key == key }), change{key, yaml})
	}
	first := func(section string) string { return firstOf(b.Keys(Item{section})) }
	switch variant {
	case "array":
		start("of", "int")
	case "map":
		start("key", "int")
		start("of", "int")
	case "flags":
		start("of", first("enums"))
	case "oneof":
		start("of", list(first("structs")))
	case "custom":
		start("serializer", scalar(last(b.item)))
		start("like", "int")
	}
	return b.put(changes...)
}

// hasError reports whether a value of this kind can arrive with an error, which `tolerance` bounds.
func hasError(t *keys.Kind) bool { return t != nil && t.Coded && t.Kind != model.Int }

func firstOf(names []string) string {
	if len(names) == 0 {
		return ""
	}
	return scalar(names[0])
}

// priced adds an item's own type, and what that costs.
func (b *builder) priced() *keys.Kind {
	t := b.typeRows()
	b.add(Row{Control: Cost, Place: b.item})
	return t
}

// valueRows adds a type's default, and the box in which to try a value.
func (b *builder) valueRows(t *keys.Kind) {
	b.heading("Values", "")
	b.defaultRow(t)
	b.trial()
}

func (b *builder) defaultRow(t *keys.Kind) {
	row := b.literal("default")
	if t != nil && row.Hints[0] == "" {
		row.Hints[0] = t.Zero
	}
}

func (b *builder) trial() {
	b.add(Row{Control: Trial, Label: "Try a value", Place: b.item,
		Help: "Type a value as JSON to see it at each step: quantized, on the wire, and as the receiver reads it."})
}

// codingRows adds how a type's changes are coded, if it has numbers.
func (b *builder) codingRows(t *keys.Kind) {
	if t == nil || !t.Coded {
		return
	}
	b.heading("Coding", "How a change is written against what the client already has. Tune fits these for you.")
	b.keyRows("predict")
	b.box("code", asOneOrList)
	if hasError(t) {
		b.keyRows("tolerance")
	}
}

func (b *builder) namedType() {
	b.typed()
	b.doc()
	t := b.priced()
	b.valueRows(t)
	b.codingRows(t)
}

func (b *builder) clientValue() {
	b.typed()
	b.doc()
	t := b.typeRows()
	b.defaultRow(t)
}
