package schema_test

import (
	"fmt"
	"testing"

	"github.com/repwright/repwright/schema"
)

// lists has a design for each list that a file can hold, with n entries that are all in use. most is the list's
// limit, or what fits in a file.
var lists = []struct {
	name   string
	most   int
	design func(n int) string
}{
	{"classes", 16_000, func(n int) string {
		return "classes:\n  C0: {}\n" + numbered(n, "  C#: {fields: {k: {type: class, default: C#}, r: {type: ref, of: C^, when: k == C# && r != self}}}\n")
	}},
	{"subclasses", 16_000, func(n int) string {
		return "classes:\n  C0: {fields: {a: {type: int, save: true, was: b}}, calls: {K: {to: all}}}\n" +
			numbered(n, "  C#: {extends: C0, was: D#, fields: {k: {type: class, of: C#}}}\n")
	}},
	{"enums", 16_000, func(n int) string {
		return "enums:\n" + numbered(n, "  E#: [a, b]\n") + "classes:\n" + numbered(n, "  C#: {fields: {e: {type: E#, when: e == E#.b}}}\n")
	}},
	{"enum-values", 65_000, func(n int) string {
		return "enums: {E: [" + numbered(n, "v#, ") + "]}\nclasses: {A: {fields: {e: E, all: {type: array, of: E, max: 65536, default: [" +
			numbered(n, "v#, ") + "]}}}}\nscenarios:\n  s:\n    objects: [{name: o, class: A}]\n    events:\n" +
			numbered(n, "    - {object: o, set: {e: =v#}}\n")
	}},
	{"types", 16_000, func(n int) string {
		return "types:\n  T0: int\n" + numbered(n, "  T#: {type: T^, range: [0, #]}\n") + field(fmt.Sprint("a: T", n))
	}},
	{"structs", 16_000, func(n int) string {
		return "structs:\n" + numbered(n, "  S#: {fields: {a: bool, b: {type: bool, if: a}}}\n") + "classes:\n" + numbered(n, "  C#: {fields: {s: S#}}\n")
	}},
	{"fields", 9_999, func(n int) string {
		return "classes:\n  A:\n    fields:\n      f0: int\n" + numbered(n, "      f#: {type: int, derive: f^ + 1}\n")
	}},
	{"members", 9_999, func(n int) string {
		return "structs:\n  S:\n    fields:\n      m0: bool\n" + numbered(n, "      m#: {type: bool, if: m^, else: m0}\n") +
			field("s: {type: S, default: {"+numbered(n, "m#: true, ")+"}}")
	}},
	{"client-values", 10_000, func(n int) string {
		return "client:\n" + numbered(n, "  v#: bool\n") + "classes:\n" + numbered(n, "  C#: {relevance: {never: client.v#}}\n")
	}},
	{"calls", 1_000, func(n int) string {
		return "classes:\n  A:\n    calls:\n" + numbered(n, "      K#: {to: server, args: {a: int}, validate: a > #}\n") + numbered(n/10, "  B#: {extends: A}\n")
	}},
	{"options", 1_000, func(n int) string {
		return "structs:\n" + numbered(n, "  S#: {fields: {a: bool}}\n") + "types: {O: {type: oneof, of: [" + numbered(n, "S#, ") + "]}}\n" +
			field("o: O, "+numbered(n, "b#: {type: bool, derive: S# in o}, "))
	}},
	{"prioritizers", 16_000, func(n int) string {
		return "prioritizers:\n" + numbered(n, "  p#: {kind: count, limit: 1}\n") + "classes:\n" + numbered(n, "  C#: {prioritizer: p#}\n")
	}},
	{"map-pairs", 65_000, func(n int) string {
		return field("m: {type: map, key: int, of: bool, max: 65536, default: {" + numbered(n, "#: true, ") + "}}")
	}},
	{"fitted", 100_000, func(n int) string { return "fitted:\n" + numbered(n, "  A.f#: BND/L8hdDJWB\n") }},
	{"scenarios", 16_000, func(n int) string {
		return "classes:\n" + numbered(n, "  C#: {}\n") + "scenarios:\n" + numbered(n, "  s#: {clients: [c], objects: [{name: o, class: C#}], expect: 'received(\"c\", \"C#\") > 0'}\n")
	}},
	{"clients", 10_000, func(n int) string {
		return "classes: {A: {}}\nscenarios:\n  s:\n    objects: [{name: o, class: A}]\n    clients:\n" + numbered(n, "    - {name: c#x, view: o}\n")
	}},
	{"objects", 100_000, func(n int) string {
		return field("r: ref") + "\nscenarios:\n  s:\n    objects:\n    - {name: o0x, class: A}\n" + numbered(n, "    - {name: o#x, class: A, owner: o^x, set: {r: o^x}}\n")
	}},
	{"assignments", 9_999, func(n int) string {
		return field(numbered(n, "f#: int, ")) + "\nscenarios:\n  s:\n    objects:\n    - {name: o, class: A, set: {" + numbered(n, "f#: 1, ") +
			"}, drive: {" + numbered(n, "f#: f# + tick, ") + "}}\n    events:\n" + numbered(n, "    - {object: o, set: {f#: 2}}\n")
	}},
	{"events", 100_000, func(n int) string {
		return field("a: int") + "\nscenarios:\n  s:\n    objects: [{name: o, class: A}]\n    events:\n" + numbered(n, "    - {at: 1s, object: o, set: {a: #}}\n")
	}},
	{"walls-views-points", 10_000, func(n int) string {
		return field("position: vec2") + "\nscenarios:\n  s:\n    walls: [" + numbered(n, "[0, 0, 1, #], ") + "]\n    clients: [{name: c, view: [" +
			numbered(n, "[0, #], ") + "]}]\n    objects: [{name: o, class: A, move: {kind: patrol, points: [" + numbered(n, "[0, #], ") + "]}}]"
	}},
	{"expectations", 100_000, func(n int) string { return "scenarios:\n  s:\n    expect:\n" + numbered(n, "    - ticks > #\n") }},
	{"warnings-on-one-line", 9_999, func(n int) string {
		return field("a: int, " + numbered(n, "f#: {type: float, derive: a ** 2 * 0# + 1}, "))
	}},
}

// BenchmarkGrowth checks each list at a tenth of its limit, and at its limit. The time for an entry should stay level.
func BenchmarkGrowth(b *testing.B) {
	for _, list := range lists {
		for _, n := range []int{list.most / 10, list.most} {
			b.Run(fmt.Sprintf("%s=%d", list.name, n), func(b *testing.B) {
				src := []byte("format: 1\n" + list.design(n))
				for b.Loop() {
					if s, problems := schema.Check("large.yaml", src); s == nil {
						b.Fatal(problems.Errors()[0])
					}
				}
				b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*n), "µs/entry")
			})
		}
	}
}
