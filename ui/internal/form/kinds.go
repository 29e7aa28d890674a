package form

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/repwright/repwright/internal/design/keys"
	"github.com/repwright/repwright/internal/text/yamldoc"
)

// Kind is a kind of item that a design can have any number of.
type Kind struct {
	Noun, Title, Help string
	Grouped           bool // the outline shows their list as an item of its own
	Inline            bool // they are rows of their owner's form, not items of the outline

	table   *keys.Map // the keys of one; nil if it is no map
	list    string    // where they are kept, with * for any name
	indexed bool      // in a YAML list, not a map
	stem    string    // of a new one's name; "" for items with no name
	fresh   string    // a new one, as YAML; %s is its name
}

// Kinds lists every kind, in the outline's order.
var Kinds = labelled([]*Kind{
	{Noun: "class", table: keys.Class, list: "classes", Grouped: true, stem: "Class", fresh: "fields: {}"},
	{Noun: "field", table: keys.Field, list: "classes/*/fields", stem: "field", fresh: "int"},
	{Noun: "call", table: keys.Call, list: "classes/*/calls", stem: "Call", fresh: "{to: server}"},
	{Noun: "argument", table: keys.Argument, list: "classes/*/calls/*/args", stem: "arg", fresh: "int"},
	{Noun: "struct", table: keys.Struct, list: "structs", Grouped: true, stem: "Struct", fresh: "fields:\n  value: int"},
	{Noun: "member", table: keys.Member, list: "structs/*/fields", stem: "member", fresh: "int"},
	{Noun: "type", table: keys.Type, list: "types", Grouped: true, stem: "Type",
		fresh: "{type: float, range: [0, 100], precision: 0.1}"},
	{Noun: "enum", table: keys.Enum, list: "enums", Grouped: true, stem: "Enum", fresh: "[first, second]"},
	{Noun: "value", Title: "Values", list: "enums/*", Inline: true, indexed: true, stem: "value", fresh: "%s"},
	{Noun: "value", Title: "Values", list: "enums/*/values", Inline: true, indexed: true, stem: "value", fresh: "%s"},
	{Noun: "client value", table: keys.ClientValue, list: "client", Grouped: true, stem: "value", fresh: "int"},
	{Noun: "prioritizer", table: keys.Prioritizer, list: "prioritizers", Grouped: true, stem: "prioritizer",
		fresh: "{kind: sphere, inner: 20, outer: 100}"},
	{Noun: "scenario", table: keys.Scenario, list: "scenarios", Grouped: true, stem: "scenario"},
	{Noun: "client", table: keys.Client, list: "scenarios/*/clients", Grouped: true, indexed: true, stem: "client",
		fresh: "{name: %s}"},
	{Noun: "object", table: keys.Object, list: "scenarios/*/objects", Grouped: true, indexed: true, stem: "object"},
	{Noun: "event", table: keys.Event, list: "scenarios/*/events", Grouped: true, indexed: true},
	{Noun: "wall", Title: "Walls", list: "scenarios/*/walls", Inline: true, indexed: true, fresh: "[0, -20, 0, 20]"},
	{Noun: "expectation", Title: "Expectations", list: "scenarios/*/expect", Inline: true, indexed: true, fresh: "converged"},
	{Noun: "point", Title: "Points", list: "scenarios/*/objects/*/move/points", Inline: true, indexed: true, fresh: "[0, 0, 0]"},
})

// labelled gives each kind that has a table the label and the help of the key that holds its list.
func labelled(kinds []*Kind) []*Kind {
	for _, kind := range kinds {
		if kind.table == nil {
			continue
		}
		holder := keys.Design
		for name := range strings.SplitSeq(kind.list, "/*/") {
			key := holder.Key(name, "")
			kind.Title, kind.Help = key.Label, key.Help
			holder = key.Holds.Parts[0].Map()
		}
	}
	return kinds
}

// Named reports whether items of the kind have names.
func (k *Kind) Named() bool { return k.stem != "" }

// Indexed reports whether items of the kind are in a YAML list, not a map.
func (k *Kind) Indexed() bool { return k.indexed }

// NamesList reports whether a key is that of a list of items of the outline.
func NamesList(key string) bool {
	return slices.ContainsFunc(Kinds, func(k *Kind) bool { return !k.Inline && strings.HasSuffix("/"+k.list, "/"+key) })
}

func matches(pattern string, item Item) bool {
	for _, key := range item {
		want, rest, _ := strings.Cut(pattern, "/")
		if pattern == "" || want != "*" && want != key {
			return false
		}
		pattern = rest
	}
	return pattern == ""
}

// KindIn returns the kind of the items that a list holds, or nil if the place is no such list.
func KindIn(list Item) *Kind {
	for _, kind := range Kinds {
		if matches(kind.list, list) {
			return kind
		}
	}
	return nil
}

// KindOf returns an item's kind, or nil.
func KindOf(item Item) *Kind { return KindIn(Parent(item)) }

// Lists returns the lists of outline items that an item has or can have.
func Lists(item Item) []Item {
	var lists []Item
	for _, kind := range Kinds {
		if kind.Inline || strings.Count(kind.list, "/") != len(item) {
			continue
		}
		list := In(item, kind.list[strings.LastIndex(kind.list, "/")+1:])
		if matches(kind.list, list) {
			lists = append(lists, list)
		}
	}
	return lists
}

// Offered returns those of an item's Lists that the editor shows. A scenario that plays a capture has the capture's
// clients, objects and events, so it is offered only the lists that it has been given by mistake.
func (f File) Offered(item Item) []Item {
	lists := Lists(item)
	if item.Scenario() == "" || f.At(In(item, "capture")) == nil {
		return lists
	}
	return slices.DeleteFunc(lists, func(list Item) bool { return f.At(list) == nil })
}

// Children returns the items under one in the outline.
func (f File) Children(item Item) []Item {
	var children []Item
	lists := f.Offered(item)
	kind := KindIn(item)
	if kind != nil && kind.Grouped {
		lists = []Item{item}
	}
	for _, list := range lists {
		if KindIn(list).Grouped && len(list) > len(item) {
			children = append(children, list)
			continue
		}
		for _, key := range f.Keys(list) {
			children = append(children, In(list, key))
		}
	}
	return children
}

// Name returns what the outline calls an item.
func (f File) Name(item Item) string {
	kind := KindOf(item)
	switch {
	case len(item) == 0:
		return "Design"
	case kind == nil && KindIn(item) != nil:
		return KindIn(item).Title
	case kind == nil || !kind.indexed:
		return last(item)
	case kind.Noun == "event":
		return f.Text(In(item, "at")) + " " + f.eventSummary(item)
	case !is(f.At(item), yamldoc.Map):
		return f.Text(item)
	default:
		return f.Text(In(item, "name"))
	}
}

// Title names an item with those that hold it, as "Pawn.health".
func (f File) Title(item Item) string {
	owner := Parent(Parent(item))
	if KindOf(item) != nil && len(owner) > 0 {
		if !KindOf(item).Named() {
			return f.Title(owner) + " at " + f.Name(item)
		}
		return f.Title(owner) + "." + f.Name(item)
	}
	if len(item) == 2 && item[0] == "client" {
		return "client." + f.Name(item) // as expressions write it
	}
	return f.Name(item)
}

// Add returns the edit that puts a new item at the end of a list, and that item's place.
func (f File) Add(list Item) (Edit, Item, error) {
	kind := KindIn(list)
	name := f.freeName(list, kind.stem)
	yaml := strings.ReplaceAll(kind.fresh, "%s", name)
	switch kind.Noun {
	case "scenario":
		yaml = f.freshScenario()
	case "object":
		classes := f.Keys(Item{"classes"})
		if len(classes) == 0 {
			return Edit{}, nil, errors.New("an object needs a class: add one first")
		}
		yaml = fmt.Sprintf("{name: %s, class: %s}", name, yamldoc.Quote(classes[0]))
	case "event":
		yaml = f.freshEvent(Parent(list))
		if yaml == "" {
			return Edit{}, nil, errors.New("an event acts on a client or an object: add one first")
		}
	}
	if f.single(list) {
		return Edit{Set, list, "[" + flow(f.At(list)) + ", " + yaml + "]"}, In(list, "1"), nil
	}
	if kind.indexed {
		return Edit{Append, list, yaml}, In(list, strconv.Itoa(len(f.Keys(list)))), nil
	}
	return Edit{Set, In(list, name), yaml}, In(list, name), nil
}

// single reports whether a list is written as its one entry, without brackets.
func (f File) single(list Item) bool { return is(f.At(list), yamldoc.Scalar) && !f.At(list).IsNull() }

// freeName returns stem, or stem with a number, such that nothing in the list's namespace has that name.
func (f File) freeName(list Item, stem string) string {
	taken := map[string]bool{}
	for _, neighbours := range append(Lists(Parent(list)), list) {
		for _, key := range f.Keys(neighbours) {
			taken[f.Name(In(neighbours, key))] = true
		}
	}
	if len(list) == 3 && list[0] != "scenarios" { // what it inherits, and what inherits from it
		for _, other := range f.Keys(list[:1]) {
			relative := Item{list[0], other}
			if slices.ContainsFunc(f.Lineage(relative), func(i Item) bool { return slices.Equal(i, list[:2]) }) {
				for _, member := range slices.Concat(f.Members(relative, "fields"), f.Members(relative, "calls")) {
					taken[last(member)] = true
				}
			}
		}
	}
	separator := ""
	if list[0] == "scenarios" && len(list) > 1 {
		separator = "_" // client2 would be the second member of the group client
	}
	name := stem
	for n := 2; taken[name]; n++ {
		name = stem + separator + strconv.Itoa(n)
	}
	return name
}

// FreeName returns name if nothing in a list's namespace has it, and otherwise a free name for a copy.
func (f File) FreeName(list Item, name string) string {
	if f.freeName(list, name) == name {
		return name
	}
	return f.freeName(list, name+"_copy")
}

// CopyName returns a free name for a copy of an item, or "" if its kind has no names.
func (f File) CopyName(item Item) string {
	if !KindOf(item).Named() {
		return ""
	}
	return f.freeName(Parent(item), f.Name(item)+"_copy")
}

// noAction is the key that a new event has, with an empty map, because an event with no action at all is an error.
const noAction = "set"

func (f File) freshEvent(scenario Item) string {
	if name := f.Name(In(scenario, "objects", "0")); name != "" {
		return "{at: 1s, object: " + yamldoc.Quote(name) + ", " + noAction + ": {}}"
	}
	if name := f.Name(In(scenario, "clients", "0")); name != "" {
		return "{at: 1s, client: " + yamldoc.Quote(name) + ", " + noAction + ": {}}"
	}
	return ""
}

// eventSummary says in a few words whom an event acts on, and how.
func (f File) eventSummary(event Item) string {
	var does []string
	for _, key := range f.Keys(event) {
		switch key {
		case "at", "every", "until", "object", "client", "from", "args", "doc":
		case noAction:
			if len(f.Keys(In(event, key))) > 0 {
				does = append(does, key)
			}
		case "call":
			does = append(does, f.Text(In(event, key)))
		default:
			does = append(does, key)
		}
	}
	return f.Text(In(event, "object")) + f.Text(In(event, "client")) + ": " + cmp.Or(strings.Join(does, ", "), "nothing yet")
}
