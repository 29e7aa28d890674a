package schema_test

import (
	"testing"

	"github.com/repwright/repwright/schema"
)

const (
	hp       = "hp: {type: int, range: [0, 100]}, "
	position = "position: {type: vec2, precision: 1}, "
)

func TestWhatIsProbablyNotMeantGetsAWarning(t *testing.T) {
	for text, want := range map[string]string{
		field("a: {type: bool, when: ‸net.owner && !net.owner}"):                                         "never true",
		field("a: {type: bool, when: ‸net.owner || !net.owner}"):                                         "always true",
		field("a: {type: bool, when: ‸net.dirty}"):                                                       "always true",
		field("a: {type: bool, when: ‸a && false}"):                                                      "never true",
		field(hp + "a: {type: bool, when: ‸hp > 100}"):                                                   "never true",
		field(hp + "a: {type: bool, when: ‸hp > 5 && hp < 6}"):                                           "never true",
		field(hp + "a: {type: bool, when: ‸0 <= hp}"):                                                    "always true",
		field(position + "a: {type: bool, when: ‸net.distance < 0}"):                                     "never true",
		field("a: {type: bool, when: ‸net.distance < 9}"):                                                "no position",
		field("a: {type: bool, when: ‸autonomous_only}"):                                                 "role is simulated",
		"enums: {T: [x, y]}\n" + field("a: {type: T, when: ‸a != T.x && a != T.y}"):                      "never true",
		"classes: {A: {role: autonomous, fields: {a: {type: bool, when: ‸net.autonomous && net.demo}}}}": "never true",

		field("a: {type: int, range: [0, 9], default: ‸10}"):                          "out of range",
		field("a: {type: string, max: 2, default: ‸abc}"):                             "out of range",
		field(position + "‸speed: float"):                                             "unquantized float in the busy class A",
		field(position + "‸score: int"):                                               "unbounded int in the busy class A",
		"classes: {‸A: {fields: {a: {type: string, max: 2000}}}}":                     "more than fits in a packet",
		"classes: {A: {calls: {‸C: {to: all, args: {a: {type: bytes, max: 2000}}}}}}": "more than fits in a packet",
		"types: {‸T: int}":                                                            "type T is unused",
		"structs: {‸S: {}}":                                                           "struct S is unused",
		"fingerprint: ‸\"0123\"":                                                      "stale",

		field("‸a: {type: bool, replicate: false, notify: true}"):                  "`notify` can have no effect",
		field("‸a: {type: string, predict: linear}"):                               "no quantized number",
		field("‸a: {type: float, precision: 1, tolerance: 0.1}"):                   "tolerance",
		field("‸a: {type: bool, was: b}"):                                          "not saved",
		field("a: {type: bool, save: true}, ‸b: {type: bool, save: true, was: a}"): "both a and b",
		"classes: {A: {relevance: {always: ‸true, owner_only: true}}}":             "`owner_only` can have no effect",
		"classes: {‸A: {relevance: {within: 5}}}":                                  "no position",
		"classes: {‸A: {relevance: {linger: 1s}}}":                                 "`linger` can have no effect",
		"classes: {A: {rate: ‸60}}":                                                "cannot be reached",
		"classes: {‸A: {role: none, calls: {C: {to: all}}}}":                       "never replicated",
		"classes: {A: {relevance: {when: ‸net.initial}}}":                          "never true in the relevance condition",
		"classes: {A: {calls: {C: {to: all, when: ‸initial_or_owner}}}}":           "never true in the condition of C",
		"classes: {A: {priority: ‸\"net.initial ? 9 : 1\"}}":                       "never true in `priority`",
		"scenarios: {s: {clients: [{name: ‸late, join: 9990ms}]}}":                 "last tick comes before",
		"scenarios: {s: {clients: [{name: ‸late, join: 11s}]}}":                    "ends at 10s",
	} {
		expectOne(t, schema.SeverityWarning, text, want)
	}
}

func TestWhatIsFineGetsNoWarning(t *testing.T) {
	for _, text := range []string{
		field("a: {type: bool, when: never}"),
		field(hp + "a: {type: bool, when: hp > 5 && hp < 7}"),
		field(hp + "a: {type: bool, when: hp >= 100}"),
		field("f: float, a: {type: bool, when: f > 5 && f < 6}"),
		field("score: int, speed: float"),
		field(position + "score: {type: int, when: initial_only}"),
		"classes: {A: {rate: 1, fields: {" + position + "score: int}}}",
		"classes: {A: {fields: {a: {type: bool, when: autonomous_only}}}, B: {extends: A, role: autonomous}}",
		"classes: {A: {role: none, relevance: {within: 5}}, B: {extends: A, role: simulated, fields: {" + position + "}}}",
	} {
		if _, problems := schema.Check("d.yaml", []byte("format: 1\n"+text)); len(problems) > 0 {
			t.Errorf("%s\n%v", text, problems)
		}
	}
}
