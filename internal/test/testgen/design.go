// Package testgen makes random designs and values for property tests. One seed always gives the same.
package testgen

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/repwright/repwright/internal/unit"
)

// Gen is a seeded source of designs and values.
type Gen struct {
	*rand.Rand

	// Objects holds the ids that references may name. With none, they name arbitrary ids.
	Objects []unit.ObjectID
	// Wild lets values be out of range, too long, or not finite, as a careless game's would be.
	Wild bool

	structs, classes int // declared so far in the design being made
}

// New returns a Gen for a seed.
func New(seed uint64) *Gen { return &Gen{Rand: rand.New(rand.NewPCG(seed, 0))} }

// Options shapes a design. A zero count takes its default.
type Options struct {
	Classes int // named C0, C1 ...; default 3
	Fields  int // the most that a class adds, named f0, f1 ... across the design; default 6
	Calls   int // the most that a class adds, named K0, K1 ...; default 0

	// Head is YAML for the top level, such as a `client` line.
	Head string
	// ClassKeys and FieldKeys may each return more keys for a flow map, such as "rate: 10, priority: 2".
	ClassKeys func(class string) string
	FieldKeys func(class, field string) string
}

// The enums of every design, by their number of values. The last fills more than one word as flags.
var enumSizes = []int{1, 2, 5, 70}

// Design returns the YAML of a valid schema that draws on every built-in type, with no scenario. Its structs
// have `if`, `else`, `derive` and `replicate: false` members. It has no custom type.
func (g *Gen) Design(o Options) string {
	var text strings.Builder
	fmt.Fprintf(&text, "format: 1\n%s\n", o.Head)
	enums, structs := g.Declarations(cmp.Or(o.Classes, 3))
	text.WriteString("enums:\n" + enums + "structs:\n" + structs)
	text.WriteString("classes:\n")
	var fields, calls int
	for i := range g.classes {
		class := fmt.Sprint("C", i)
		keys := []string{"baseline: " + pick(g, "acked", "sent")}
		if i > 0 && g.oneIn(3) {
			keys = append(keys, fmt.Sprint("extends: C", g.IntN(i)))
		}
		if o.ClassKeys != nil {
			keys = append(keys, o.ClassKeys(class))
		}
		keys = append(keys, "\n    fields: {"+joined(1+g.IntN(cmp.Or(o.Fields, 6)), func(int) string {
			name, more := fmt.Sprint("f", fields), ""
			fields++
			if o.FieldKeys != nil {
				more = o.FieldKeys(class, name)
			}
			return "\n      " + name + ": " + flow(g.typeKeys(2), more)
		})+"}")
		keys = append(keys, "\n    calls: {"+joined(g.IntN(o.Calls+1), func(int) string {
			calls++
			return fmt.Sprintf("\n      K%d: {to: %s, reliable: %t, args: {%s}}",
				calls-1, pick(g, "server", "client", "all"), g.oneIn(2), g.plainMembers(g.IntN(3)))
		})+"}")
		fmt.Fprintf(&text, "  %s: %s\n", class, flow(keys...))
	}
	return text.String()
}

// Declarations returns the entries of `enums` and of `structs` that Type draws on, for a design whose classes are
// named C0, C1 ...
func (g *Gen) Declarations(classes int) (enums, structs string) {
	for i, size := range enumSizes {
		enums += fmt.Sprintf("  E%d: [%s]\n", i, joined(size, func(v int) string { return fmt.Sprint("v", v) }))
	}
	g.classes = classes
	for g.structs = 0; g.structs < 4; g.structs++ {
		structs += fmt.Sprintf("  S%d: {fields: {%s}}\n", g.structs, g.members())
	}
	return enums, structs
}

// Type returns the keys of a random type, for a flow map. It follows Declarations.
func (g *Gen) Type() string { return g.typeKeys(2) }

func (g *Gen) oneIn(n int) bool { return g.IntN(n) == 0 }

func pick[T any](g *Gen, choices ...T) T { return choices[g.IntN(len(choices))] }

func joined(n int, item func(i int) string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = item(i)
	}
	return strings.Join(items, ", ")
}

// flow writes keys as a flow map, leaving out the empty ones.
func flow(keys ...string) string {
	var given []string
	for _, key := range keys {
		if key != "" {
			given = append(given, key)
		}
	}
	return "{" + strings.Join(given, ", ") + "}"
}

func (g *Gen) plainMembers(n int) string {
	return joined(n, func(i int) string { return fmt.Sprintf("m%d: {%s}", i, g.typeKeys(1)) })
}

// Members that depend on others. Between them they have `if`s that take a bit and that take none, on earlier,
// later, local, derived and absent members.
var dependentMembers = []string{
	`, alt: {%s, if: "n > 3 && !on"}`,
	`, count: {type: int, range: [0, 20], if: on, else: "n + 1"}, extra: {%s, if: "count %% 2 == 0"}`,
	`, at: {type: float, range: [-9, 9], precision: 0.25, if: "at > x", else: "x / 3"}, far: {%s, if: "at > 1"}`,
	`, twice: {type: float, bits: 64, derive: "x * 2"}, big: {%s, if: "twice > 2"}`,
	`, early: {%s, if: "mine && late != E2.v1"}, late: E2, mine: {type: bool, replicate: false}`,
}

func (g *Gen) members() string {
	if g.oneIn(8) {
		return joined(18, func(i int) string { return fmt.Sprintf("m%d: {%s}", i, g.number()) }) // a listed mask
	}
	text := g.plainMembers(1 + g.IntN(3))
	if g.oneIn(3) {
		return text
	}
	text += ", on: bool, n: {type: int, range: [0, 7]}, x: {type: float, range: [-5, 5], precision: 0.1}"
	for _, member := range dependentMembers {
		if g.oneIn(2) {
			text += fmt.Sprintf(member, g.typeKeys(0))
		}
	}
	return text
}

// typeKeys returns the keys of a type that nests containers at most depth deep.
func (g *Gen) typeKeys(depth int) string {
	if depth == 0 || g.oneIn(2) {
		if g.oneIn(3) {
			return g.discrete()
		}
		return g.number() + g.coding()
	}
	switch kind := g.IntN(5); {
	case kind == 0 && g.structs > 0:
		return fmt.Sprint("type: S", g.IntN(g.structs)) + g.coding()
	case kind == 1 && g.structs > 0:
		return "type: oneof, of: [" + joined(1+g.IntN(g.structs), func(i int) string { return fmt.Sprint("S", i) }) + "]"
	case kind == 2:
		key := pick(g, "int", "{type: int, range: [-3, 9]}", "E2", "{type: string, max: 4}", "bool")
		return fmt.Sprintf("type: map, max: %d, key: %s, of: {%s}", 1+g.IntN(8), key, g.typeKeys(depth-1))
	default:
		return fmt.Sprintf("type: array, %s: %d, of: {%s}", pick(g, "max", "max", "length"), 1+g.IntN(9), g.typeKeys(depth-1))
	}
}

func (g *Gen) discrete() string {
	enum, class := g.IntN(len(enumSizes)), g.IntN(g.classes)
	return pick(g,
		"type: bool", "type: bool, default: true", fmt.Sprint("type: E", enum), fmt.Sprint("type: flags, of: E", enum),
		fmt.Sprint("type: string, max: ", 1+g.IntN(20)), "type: string, default: hello", fmt.Sprint("type: bytes, max: ", 1+g.IntN(20)),
		"type: ref", "type: class", fmt.Sprint("type: class, of: C", class))
}

func (g *Gen) number() string {
	vector, precision := pick(g, "float", "vec2", "vec3"), pick(g, 1, 0.01, 0.25, 0.3, 5, 1e-6)
	lo := g.IntN(200) - 150
	return pick(g,
		"type: int",
		fmt.Sprintf("type: int, range: [%d, %d]", lo, lo+pick(g, 0, 1, 100, 255, 256, 70000, 1<<40)),
		"type: int, range: [-9223372036854775808, 9223372036854775807]",
		"type: int, range: [0, 1000], default: 77",
		fmt.Sprintf("type: %s, precision: %g, range: [%d, %g]", vector, precision, lo, float64(lo)+pick(g, 0.5, 10, 2000)),
		fmt.Sprintf("type: vec3, precision: %g, range: [[-50, 50], [10, 20], [-20, -10]]", precision),
		fmt.Sprintf("type: %s, precision: %g", vector, precision),
		fmt.Sprintf("type: %s, bits: %d", vector, pick(g, 16, 32, 64)),
		fmt.Sprintf("type: %s, bits: %d", pick(g, "angle", "rotator"), pick(g, 1, 2, 8, 11, 16, 32)),
		fmt.Sprintf("type: normal, bits: %d", pick(g, 2, 5, 11, 24)),
		fmt.Sprintf("type: quat, bits: %d", pick(g, 2, 5, 10, 24)))
}

// Continuous returns the keys of a float, a vector, an angle or a rotation.
func (g *Gen) Continuous() string {
	keys := g.number()
	for strings.HasPrefix(keys, "type: int") {
		keys = g.number()
	}
	return keys + g.coding()
}

func (g *Gen) coding() string {
	return pick(g, "", "", ", predict: linear", ", predict: linear", ", predict: none") +
		pick(g, "", "", "", ", code: 0", ", code: 3", ", code: 32")
}
