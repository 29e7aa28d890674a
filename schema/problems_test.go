package schema_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/repwright/repwright/schema"
)

// expectOne checks that a design has exactly one problem, which says want and is where the text has a ‸.
func expectOne(t *testing.T, severity schema.Severity, text, want string) {
	t.Helper()
	text = "format: 1\n" + text
	before, _, _ := strings.Cut(text, "‸")
	line, column := 1+strings.Count(before, "\n"), 1+len([]rune(before[strings.LastIndex(before, "\n")+1:]))
	s, problems := schema.Check("d.yaml", []byte(strings.Replace(text, "‸", "", 1)))
	if severity == schema.SeverityError {
		problems = problems.Errors()
	}
	prefix := fmt.Sprintf("d.yaml:%d:%d: %s: ", line, column, severity)
	if len(problems) != 1 || !strings.HasPrefix(problems.Error(), prefix) || !strings.Contains(problems.Error(), want) {
		t.Errorf("%s\ngot:  %v\nwant: %s...%s", text, problems, prefix, want)
	}
	if (s == nil) != (severity == schema.SeverityError) {
		t.Errorf("%s\nloaded: %t", text, s != nil)
	}
}

func field(f string) string { return "classes: {A: {fields: {" + f + "}}}" }

func scenario(s string) string {
	return "enums: {Team: [red, blue]}\nclasses:\n  A:\n    fields: {position: vec2, hp: int, team: Team, twice: {type: int, derive: hp * 2}}\n" +
		"    calls: {Ping: {to: client}, Ask: {to: server}}\n  B: {}\nscenarios:\n  s: {" + s + "}"
}

func event(e string) string {
	return scenario("clients: [{name: bob}], objects: [{name: hero, class: A, count: 2}], events: [" + e + "]")
}

func TestEachMistakeGetsOneErrorAtItsPlace(t *testing.T) {
	for text, want := range map[string]string{
		"‸tick_rat: 30":                       `did you mean "tick_rate"?`,
		"tick_rate: ‸29.97":                   "expected a whole number",
		"tick_rate: ‸010":                     "write 10",
		"tick_rate: ‸0":                       "from 1 to 1000",
		"‸tick_rate:":                         "has no value",
		"classes: ‸[A]":                       "expected a map",
		"enums: {T: ‸[]}":                     "at least one value",
		"enums: {T: [a, ‸a]}":                 "twice",
		"enums: {T: [a]}\ntypes: {‸T: int}":   "already the name of the enum on line 2",
		"structs: {S: {}}\nclasses: {‸S: {}}": "already the name of the struct",

		field("a: ‸flaot, b: {type: bool, when: a > 1}"):                      `did you mean "float"?`,
		field("a: ‸double"):                                                   "bits: 64",
		field(`a: ‸"int[]"`):                                                  "{type: array, of: int}",
		field("a: ‸TArray<vec3>"):                                             "{type: array, of: vec3}",
		field("a: {type: map, key: int, of: int, ‸value: int}"):               `did you mean "of"?`,
		field("a: ‸A"):                                                        "{type: ref, of: A}",
		field("a: {‸typ: int, range: [0, 1]}"):                                `did you mean "type"?`,
		field("a: ‸{range: [0, 1]}"):                                          "needs `type`",
		field("‸net: int"):                                                    "reserved",
		field("‸hit points: int"):                                             "cannot name a field",
		field("a: {type: int, ‸precision: 1}"):                                "does not apply to type int",
		field("a: {type: int, range: ‸[5, 1]}"):                               "lower end first",
		field("a: {type: int, range: [0, ‸1.5]}"):                             "whole number",
		field("a: {type: int, range: ‸[0, 1,000]}"):                           "a list of 3",
		field("a: {type: float, precision: 1,‸5}"):                            "decimal point",
		field("a: {type: float, precision: ‸0}"):                              "above 0",
		field("a: {type: float, ‸range: [0, 1]}"):                             "needs a `precision`",
		field("a: {type: float, bits: ‸8}"):                                   "16, 32 or 64",
		field("a: {type: float, precision: 1, ‸bits: 16}"):                    "contradict",
		field("a: {type: vec3, precision: 1, range: ‸[[0, 1], [0, 1]]}"):      "3 axes",
		field("a: {type: vec3, default: ‸[1, 2]}"):                            "[x, y, z]",
		field("a: {type: float, default: ‸.nan}"):                             "expected a number",
		field("a: {type: vec3, precision: 1, code: ‸[1, 2]}"):                 "a list of 3",
		field("a: {type: int, code: ‸33}"):                                    "0 to 32",
		field("a: {type: int, predict: ‸liner}"):                              `did you mean "linear"?`,
		field("a: ‸array"):                                                    "needs `of`",
		field("a: {type: array, of: int, max: 2, ‸length: 2}"):                "not both",
		field("a: {type: map, key: ‸vec3, of: int}"):                          "key cannot be",
		field("a: {type: ref, of: ‸AA}"):                                      `did you mean "A"?`,
		field("a: {type: bytes, default: ‸a$}"):                               "base64",
		field("a: {type: int, ‸if: true}"):                                    `did you mean "when"?`,
		field("a: {type: int, doc: one, ‸two things}"):                        "put text that has one in quotes",
		field("health: {type: int, when: 1 < ‸helth}"):                        `did you mean "health"?`,
		field(`é: {type: string, when: "é == \"é\" && ‸nope"}`):               "nope",
		field("a: {type: int, derive: ‸b}, b: {type: int, derive: a}"):        "a > b > a",
		field("a: {type: int, derive: ‸b}, b: {type: int, replicate: false}"): "lacks b",
		field("a: {type: int, ‸derive: 1, replicate: false}"):                 "contradict",
		"classes:\n  A:\n    priority: >\n      1 +\n      ‸nope\n":           "nope",

		"structs: {S: {fields: {b: {type: int, replicate: false}}}}\n" + field("s: S, a: {type: int, derive: ‸s.b}"): "lacks b",
		"types: {A: B, B: ‸A}\n" + field("a: A"):                                   "A > B > A",
		"structs: {S: {fields: {kids: {type: array, of: ‸S}}}}":                    "in terms of itself",
		"structs: {S: {extends: T}, T: {extends: ‸S}}":                             "S > T > S",
		"structs: {S: {fields: {a: {type: int, ‸else: 1}}}}":                       "needs an `if`",
		"structs: {S: {fields: {a: {type: int, if: a > 0, else: ‸a}}}}":            "cycle",
		"classes: {A: {extends: B}, B: {extends: ‸A}}":                             "A > B > A",
		"classes: {A: {extends: ‸Actr, priority: hp}, Actor: {fields: {hp: int}}}": `did you mean "Actor"?`,
		"classes: {A: {fields: {a: int}}, B: {extends: A, fields: {‸a: int}}}":     "cannot be redeclared",
		"classes: {A: {fields: {a: int}, calls: {‸a: {to: all}}}}":                 "already the name of a field",
		"classes: {A: {‸feilds: {a: int}, priority: a}}":                           `did you mean "fields"?`,
		"classes: {A: {calls: {C: {to: client, ‸limit: 1}}}}":                      "does not apply",
		"classes: {A: {priority: ‸0}}":                                             "above 0",
		"classes: {A: {position: ‸a, fields: {a: int}}}":                           "vec2 or a vec3",
		"classes: {A: {relevance: {follow: ‸a}, fields: {a: int}}}":                "ref fields",
		"classes: {A: {relevance: {never: ‸net.owner}}}":                           "net.owner",
		"classes: {A: {relevance: {within: 1, linger: ‸2}}}":                       "needs a unit",
		"classes: {A: {prioritizer: ‸nearby}}":                                     "unknown prioritizer",
		"prioritizers: {p: {kind: sphere, inner: ‸9, outer: 1}}":                   "beyond outer",
		"prioritizers: {p: {kind: custom, like: ‸p}}":                              "custom too",

		scenario("objects: [{name: o, class: ‸AA, set: {hp: 1}}]"):                            `did you mean "A"?`,
		scenario("objects: [{name: o, class: A, set: {‸hpp: 1}}]"):                            `did you mean "hp"?`,
		scenario("objects: [{name: o, class: A, set: {hp: ‸1.5}}]"):                           "whole number",
		scenario("objects: [{name: o, class: A, set: {hp: =1+‸nope}}]"):                       "nope",
		scenario("objects: [{name: o, class: A, set: {team: ‸blu}}]"):                         `did you mean "blue"?`,
		scenario("objects: [{name: o, class: A, set: {‸twice: 2}}]"):                          "derived",
		scenario("objects: [{name: o, class: B, ‸move: wander}]"):                             "needs a position",
		scenario("objects: [{name: o, class: B, owner: ‸p}, {name: p, class: B, owner: o}]"):  "cycle",
		scenario("objects: [{name: o, class: B, count: 12}], clients: [{name: ‸o11}]"):        "a member of o",
		scenario("objects: [{name: o, class: A, trace: {file: f, columns: {position: ‸x}}}]"): "takes 2",
		scenario("clients: [{name: c, link: {loss: ‸5}}]"):                                    "did you mean 5%?",
		scenario("clients: [{name: c, budget: ‸64}]"):                                         "64kbit",
		scenario("clients: [{name: c, budget: ‸64kBps}]"):                                     "bits a second",
		scenario("clients: [{name: c, join: 2s, leave: ‸1s}]"):                                "later than join",
		scenario(`clients: [bob], expect: ['received("bob", "‸A.hpp") > 0']`):                 `did you mean "hp"?`,
		event("{object: ‸hero3, destroy: true}"):                                              "hero1 to hero2",
		event("{object: ‸heor2, destroy: true}"):                                              `did you mean "hero2"?`,
		event("{object: ‸bob, destroy: true}"):                                                "is a client",
		event("‸{at: 1s, object: hero}"):                                                      "does nothing",
		event("{client: bob, ‸destroy: true}"):                                                "does not apply",
		event("{object: hero, call: Ping, ‸from: bob}"):                                       "only the server",
		event("{object: hero, from: bob, ‸call: null}"):                                       "needs the name of a call",
		event("{object: hero, call: ‸Ask}"):                                                   "name one in `from`",
		event("{object: hero, destroy: true, ‸until: 2s}"):                                    "needs `every`",

		"classes:\n  A:\n    fields:\n      a:\n        type: int\n        when: ‸!net.owner\n": `"!net.owner"`,
		"classes: {A: {priority: ‸max(0.2, net.facing)}}":                                       `"max(0.2, net.facing)"`,
	} {
		expectOne(t, schema.SeverityError, text, want)
	}
}

func TestAllErrorsComeAtOnceInTheFilesOrder(t *testing.T) {
	_, err := schema.Parse("d.yaml", []byte(`format: 1
scenarios: {s: {duration: soon}}
classes:
  A:
    priority: a ? 1 : 2
    fields: {a: bool, b: flaot, c: {type: int, when: nope}, a: int}
tick_rate: -1
`))
	var places []string
	for line := range strings.Lines(err.Error()) {
		places = append(places, strings.Fields(line)[0])
	}
	equal(t, err.Error(), places, []string{"d.yaml:2:27:", "d.yaml:5:15:", "d.yaml:6:26:", "d.yaml:6:54:", "d.yaml:6:61:", "d.yaml:7:12:"})
}

func TestWhatIsNotADesignIsRefusedInOneLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                          "empty",
		"# only a comment":          "empty",
		"time,id,x\n0,1,2":          "not a design",
		"\x89PNG\r\n\x1a\n\x00\x00": "not a text file",
		"name: x":                   "needs `format: 1`",
		"format: 2\nwidgets: {}":    "reads format 1",
	} {
		if _, problems := schema.Check("d.yaml", []byte(text)); len(problems) != 1 || !strings.Contains(problems.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, problems, want)
		}
	}
}

// numbered joins format for 1 to n. Its verbs may use the number, and the one before it.
func numbered(n int, format string) string {
	var b strings.Builder
	for i := 1; i <= n; i++ {
		b.WriteString(strings.NewReplacer("#", fmt.Sprint(i), "^", fmt.Sprint(i-1)).Replace(format))
	}
	return b.String()
}

func TestPastEachLimitComesOneRefusal(t *testing.T) {
	for text, want := range map[string]string{
		"# " + strings.Repeat("x", 8<<20):                             "8 MiB",
		"x-a: " + strings.Repeat("[", 100) + strings.Repeat("]", 100): "64 levels",
		"tick_rate: 1001":                                                                                                    "1000",
		field(strings.Repeat("a", 129) + ": int"):                                                                            "128",
		field(numbered(10_001, "f#: int, ")):                                                                                 "10000",
		field("a: {type: int, when: " + strings.Repeat("a+", 1000) + "a>0}"):                                                 "2000",
		field("a: int, " + numbered(62, "f#: {type: int, when: a > #}, ")):                                                   "61 different conditions",
		field("a: {type: float, range: [0, 1e9], precision: 1e-9}"):                                                          "53 bits",
		field("a: {type: array, of: int, max: 65537}"):                                                                       "65536",
		field("a: {type: array, length: 60000, of: {type: array, length: 60000, of: int}}"):                                  "131072",
		field("a: {type: array, max: 60000, of: {type: string, max: 60000}}"):                                                "16777216",
		"enums: {E: [" + numbered(257, "v#, ") + "]}\n" + field("a: {type: flags, of: E}"):                                   "256",
		"types: {T0: int, " + numbered(30, "T#: {type: array, max: 1, of: T^}, ") + "}":                                      "24 deep",
		"classes: {C0: {}, " + numbered(40, "C#: {extends: C^}, ") + "}":                                                     "32 levels",
		"structs: {S0: {}, " + numbered(20, "S#: {fields: {a: S^, b: S^, c: S^}}, ") + "}":                                   "131072",
		"types: {" + numbered(100, "T#: {type: array, length: 65536, of: int}, ") + "}":                                      "1048576",
		scenario("objects: [{name: o, class: B, count: 1000001}]"):                                                           "1000000",
		scenario("clients: [{name: a, count: 6000}, {name: b, count: 6000}]"):                                                "10000 clients",
		"x-a: [" + strings.Repeat("1,", 4_000_000) + "]":                                                                     "lists more than 2000000 values",
		scenario("clients: [{name: c, count: 1000}], objects: [{name: o, class: B, count: 20000}]"):                          "16777216",
		field("a: {type: array, length: 60000, of: int}") + "\nscenarios: {s: {objects: [{name: o, class: A, count: 600}]}}": "33554432",
		scenario("duration: 721h"):                                                                                           "720h",
	} {
		_, problems := schema.Check("d.yaml", []byte("format: 1\n"+text))
		if got := problems.Error(); len(problems) != 1 || !strings.Contains(got, want) || !strings.Contains(got, "limit") {
			t.Errorf("%.60s: got %.300s, want the limit %s", text, got, want)
		}
	}
}
