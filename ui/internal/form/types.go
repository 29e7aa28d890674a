package form

import (
	"slices"
	"strconv"
	"strings"

	"github.com/repwright/repwright/internal/text/yamldoc"
)

// builtIn is a built-in type, as far as a form needs to know it.
type builtIn struct {
	name    string
	options string // its own keys
	example string // a value, for the hint of `default`
	about   string
}

var builtIns = []builtIn{
	{"bool", "", "false", "One bit."},
	{"int", "range predict code", "0", "A whole number. With a range it takes a fixed number of bits; with none, more bits the larger it is."},
	{"float", "range precision bits predict code tolerance", "0", "With a precision, a whole multiple of it, so 0 is exact. With none, an IEEE float."},
	{"vec2", "range precision bits predict code tolerance", "[0, 0]", "Two floats, each sent as a float is."},
	{"vec3", "range precision bits predict code tolerance", "[0, 0, 0]", "Three floats, each sent as a float is; z is up."},
	{"angle", "bits predict code tolerance", "0", "Degrees from 0 up to 360, wrapping."},
	{"rotator", "bits predict code tolerance", "[0, 0, 0]", "Three angles: pitch, yaw and roll."},
	{"normal", "bits predict code tolerance", "[0, 0, 1]", "A unit vector, sent as two numbers."},
	{"quat", "bits predict code tolerance", "[0, 0, 0, 1]", "A rotation, sent as its three smallest components."},
	{"flags", "of", "[]", "Any set of an enum's values, a bit for each."},
	{"string", "max", "empty", "Text: its length, then its bytes."},
	{"bytes", "max", "empty", "Raw bytes, written in base64 here."},
	{"array", "of max length predict code tolerance", "[]", "A list: its length, then its items."},
	{"map", "key of max predict code tolerance", "{}", "A count, then pairs of key and value."},
	{"oneof", "of predict code tolerance", "null", "One of several structs, or null: a tag, then that struct."},
	{"ref", "of", "null", "Another object. It reads as null on a client that lacks the object."},
	{"class", "of", "null", "The name of a class."},
	{"custom", "serializer version config like", "", "Written by a serializer in your own Go code."},
}

var (
	enumOptions   = builtIn{name: "enum", example: "its first value"}
	structOptions = builtIn{name: "struct", options: "predict code tolerance", example: "its members' defaults"}
)

func (t builtIn) has(key string) bool { return slices.Contains(strings.Fields(t.options), key) }

// resolve follows a type's name through `types` to what it is built on. It also returns the entries on the way.
func (f File) resolve(name string) (builtIn, []Item) {
	var through []Item
	for {
		entry := Item{"types", name}
		if f.At(entry) == nil || slices.ContainsFunc(through, func(seen Item) bool { return seen[1] == name }) {
			break
		}
		through, name = append(through, entry), f.typeName(entry)
	}
	switch i := slices.IndexFunc(builtIns, func(t builtIn) bool { return t.name == name }); {
	case f.At(Item{"enums", name}) != nil:
		return enumOptions, through
	case f.At(Item{"structs", name}) != nil:
		return structOptions, through
	case i >= 0:
		return builtIns[i], through
	}
	return builtIn{}, through
}

// declaration returns the named type, enum or struct of that name, or nil.
func (f File) declaration(name string) Item {
	for _, section := range typeSections {
		if item := (Item{section, name}); f.At(item) != nil {
			return item
		}
	}
	return nil
}

var typeSections = []string{"types", "enums", "structs"}

// typeName returns the name of the type that is written at a place, in either form.
func (f File) typeName(place Item) string {
	if n := f.At(place); !is(n, yamldoc.Map) {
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
	for _, t := range builtIns {
		if !slices.Contains(names, t.name) {
			names = append(names, t.name)
		}
	}
	return names
}

// typed makes the builder that of a type, and returns what the type is built on.
func (b *builder) typed() builtIn {
	t, through := b.resolve(b.typeName(b.base))
	b.short, b.fallbacks = "type", through
	return t
}

// typeRows adds the choice of a type and that type's own options.
func (b *builder) typeRows(label string) builtIn {
	t := b.typed()
	row := b.choice("type", label, "", b.typeNames(b.item), "What the value is, and so how it is quantized and written.")
	row.Write = func(values ...string) ([]Edit, error) { return b.retype(t, values[0]), nil }
	if declared := b.declaration(row.Values[0]); declared != nil {
		b.add(Row{Control: Link, Label: "Edit " + last(declared), Place: declared, Values: []string{"for all of its uses"}})
	} else if t.about != "" && len(b.base) == len(b.item) {
		b.note(t.about)
	}
	switch t.name {
	case "int", "float", "vec2", "vec3":
		b.numberRows(t)
	case "angle", "rotator", "normal", "quat":
		b.turnRows(t)
	case "flags":
		b.choice("of", "Enum", "", b.Keys(Item{"enums"}), "The enum whose values are the flags.")
	case "string", "bytes":
		b.amount("max", "Most bytes", "255", "Longer values are cut here, with a warning.")
	case "array", "map":
		b.listRows(t)
	case "oneof":
		b.box("of", "Structs", "", "The structs that it can hold, with commas between them.", asList).Complete = words(b.Keys(Item{"structs"}))
	case "ref", "class":
		b.choice("of", "Base class", "(any)", b.Keys(Item{"classes"}), "Only this class and those that extend it are allowed.")
	case "custom":
		b.box("serializer", "Serializer", "", "The name under which your Go code registers it.", asText)
		b.amount("version", "Version", "0", "Raise it when the serializer's bits change: it is part of the fingerprint.")
		b.literal("config", "Config", "", "Any value, handed to the serializer.")
		b.inner("like", "Stand-in type", "Used where the serializer is not registered. Costs are then estimates.")
	}
	return t
}

func (b *builder) listRows(t builtIn) {
	row := b.amount("max", "Most items", "64", "Longer lists are cut here, with a warning.")
	if t.name == "map" {
		b.inner("key", "Key type", "The type of the map's keys.")
		b.inner("of", "Value type", "The type of the map's values.")
		return
	}
	b.excluding(row, "length")
	b.excluding(b.amount("length", "Fixed length", "varies", "An array of fixed length sends no length."), "max")
	b.inner("of", "Item type", "The type of the array's items.")
}

// excluding makes writing a row take away a key that contradicts it.
func (b *builder) excluding(row *Row, other string) {
	key := last(row.Place)
	row.Write = func(values ...string) ([]Edit, error) {
		if typed := strings.TrimSpace(values[0]); typed != "" {
			return b.put(change{key, scalar(typed)}, change{other, ""}), nil
		}
		return b.put(change{key, ""}), nil
	}
}

// inner adds the rows of a type inside this one, unless that comes from a named type.
func (b *builder) inner(key, label, help string) {
	if b.own(key) == nil {
		b.choice(key, label, none, b.typeNames(b.item), help)
		return
	}
	at := len(*b.rows)
	b.under(key).typeRows(label)
	(*b.rows)[at].Help = help
	for i := at + 1; i < len(*b.rows); i++ {
		if row := &(*b.rows)[i]; row.Control != Note {
			row.Depth++
		}
	}
}

// retype returns the edits that change a type. Options that the new type lacks, or reads differently, go, and
// those that it needs are given a start.
func (b *builder) retype(from builtIn, name string) []Edit {
	to, through := b.resolve(name)
	changes := []change{{"type", scalar(name)}}
	alike := len(through) == 0 && from.has("precision") && to.has("precision") && !b.perAxis()
	for _, key := range strings.Fields(from.options + " default") {
		coding := key == "predict" || key == "tolerance"
		if !to.has(key) || key == "code" || !alike && !coding {
			changes = append(changes, change{key, ""})
		}
	}
	if len(through) > 0 {
		return b.put(changes...)
	}
	start := func(key, yaml string) {
		changes = append(slices.DeleteFunc(changes, func(c change) bool { return c.key == key }), change{key, yaml})
	}
	switch first := func(section string) string { return firstOf(b.Keys(Item{section})) }; to.name {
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

func firstOf(names []string) string {
	if len(names) == 0 {
		return ""
	}
	return scalar(names[0])
}

// priced adds an item's own type, and what that costs.
func (b *builder) priced() builtIn {
	t := b.typeRows("Type")
	b.add(Row{Control: Cost, Place: b.item})
	return t
}

// valueRows adds a type's default, and the box in which to try a value.
func (b *builder) valueRows(t builtIn) {
	b.heading("Values", "")
	b.literal("default", "Default", t.example, "The value of a new object, and of whatever is not sent.")
	b.trial()
}

func (b *builder) trial() {
	b.add(Row{Control: Trial, Label: "Try a value", Place: b.item,
		Help: "Type a value as JSON to see it at each step: quantized, on the wire, and as the receiver reads it."})
}

// codingRows adds how a type's changes are coded, if it has numbers.
func (b *builder) codingRows(t builtIn) {
	if !t.has("predict") {
		return
	}
	b.heading("Coding", "How a change is written against what the client already has. Tune fits these for you.")
	b.choice("predict", "Predictor", "delta", []string{"delta", "linear", "none"},
		"delta codes the change from the baseline; linear, the miss from the line through the last two; none sends the value whole.")
	b.box("code", "Code", "automatic", "The order of the Exp-Golomb code for changes: one number, or one for each component. Higher suits larger changes.", asOneOrList)
	if t.has("tolerance") {
		b.amount("tolerance", "Tolerance", "", "The largest error that the game can bear. Tune picks the coarsest precision that keeps it.")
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
	t := b.typeRows("Type")
	b.literal("default", "Default", t.example, "What a connection has until the server sets it.")
}

func (b *builder) enum() {
	values := b.item
	doc := b.doc()
	if is(b.At(values), yamldoc.Map) {
		values = In(values, "values")
	} else {
		doc.Write = func(typed ...string) ([]Edit, error) {
			if strings.TrimSpace(typed[0]) == "" {
				return nil, nil
			}
			return []Edit{{Set, b.item, "{doc: " + yamldoc.Quote(typed[0]) + ", values: " + flow(b.At(b.item)) + "}"}}, nil
		}
	}
	b.heading("Values", "Their order is their number on the wire.")
	for i, key := range b.Keys(values) {
		b.name(In(values, key), strconv.Itoa(i), "Renaming a value also changes its uses.").Listed = true
	}
	b.adders(values)
	b.heading("On the wire", "")
	b.add(Row{Control: Cost, Place: b.item})
}
