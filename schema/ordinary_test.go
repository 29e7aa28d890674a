package schema_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/repwright/repwright/internal/design/jsonvalue"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/schema"
)

func TestOrdinaryYAMLAndJSONAreReadAsMeant(t *testing.T) {
	for _, c := range []struct{ head, fieldType, want string }{
		{"%YAML 1.2\n---\n", "int, default: 1", "1"},
		{"# a design\r\n\r\n%TAG !e! tag:example.com,2000:\r\n%YAML 1.2\r\n---\r\n", "int, default: 1", "1"},
		{"", `string, default: "\ud83d\uDE00 a\/b"`, `"😀 a/b"`},
		{"", `string, default: "\\/ \\\/ \\ud83d"`, `"\\/ \\/ \\ud83d"`},
		{"", `string, default: '\/ \ud83d\ude00'`, `"\\/ \\ud83d\\ude00"`},
		{"", `string, default: a\/b`, `"a\\/b"`},
		{"", `string, default: "\U0010FF00\/"`, "\"\U0010ff00/\""},
		{"", `map, key: string, of: int, default: {"a\/b": 1}`, `{"a/b":1}`},
		{"", "string, default: !!binary aGk=", `"hi"`},
		{"", "bytes, default: !!binary aGk=", `"aGk="`},
		{"", "bytes, default: !!binary null", `"null"`},
		{"", "string, default: !!timestamp 2001-12-14", `"2001-12-14"`},
		{"", "string, default: !<tag:yaml.org,2002:str> null", `"null"`},
		{"", `class, default: !!null ""`, "null"},
		{"", "int, default: 9007199254740993.0", "9007199254740993"},
		{"", "int, default: -9.007199254740993e15", "-9007199254740993"},
		{"", "int, default: 9223372036854775807.0", "9223372036854775807"},
		{"", "int, range: [0, 0xFFFFFFFFFFFFFFFF], default: 18446744073709551615", "18446744073709551615"},
		{"", "int, range: [1e19, 18446744073709551615]", "10000000000000000000"},
	} {
		d := model.Of(parse(t, c.head+"format: 1\n"+field("a: {type: "+c.fieldType+"}")))
		typ, names := d.Classes[0].Fields[0].Type, jsonvalue.Names{Design: d}
		if got := string(jsonvalue.Append(nil, typ, typ.Default, names)); got != c.want {
			t.Errorf("%s%s: got %s, want %s", c.head, c.fieldType, got, c.want)
		}
	}
	asJSON := "{\n\t\"format\": 1.0,\n\t\"name\": \"a\\/b\",\n\t\"classes\": {\n\t\t\"A\": {\"rate\":1E1,\"doc\":null}\n\t}\n}\n"
	equal(t, "the name", []string{parse(t, asJSON).Name()}, []string{"a/b"})
}

func TestAWholeNumberInJSONIsReadExactly(t *testing.T) {
	signed, unsigned := &model.Type{Kind: model.Int}, &model.Type{Kind: model.Int, IntRange: &model.IntRange{Hi: -1, Unsigned: true}}
	for _, c := range []struct {
		t          *model.Type
		text, want string
	}{
		{signed, "9007199254740993.0", "9007199254740993"}, {unsigned, "18446744073709551615", "18446744073709551615"},
		{signed, "9007199254740993.5", "whole number"}, {unsigned, "-1", "does not fit"}, {signed, "1e999", "does not fit"},
	} {
		v, err := jsonvalue.Parse([]byte(c.text), c.t, jsonvalue.Names{})
		got := fmt.Sprint(err)
		if err == nil {
			got = string(jsonvalue.Append(nil, c.t, v, jsonvalue.Names{}))
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s, want %s", c.text, got, c.want)
		}
	}
}

// expectProblem checks that a design has one problem, at the § if there is one, or none if want is empty.
func expectProblem(t *testing.T, marked, want string) {
	t.Helper()
	_, problems := schema.Check("test.yaml", []byte("format: 1\n"+strings.ReplaceAll(marked, "§", "")))
	if want == "" && len(problems) == 0 {
		return
	}
	before, _, placed := strings.Cut(marked, "§")
	column := len([]rune(before[strings.LastIndex(before, "\n")+1:])) + 1
	if want == "" || len(problems) != 1 || !strings.Contains(problems[0].Message, want) || placed && problems[0].Column != column {
		t.Errorf("%s\ngot %v, want %q", marked, problems, want)
	}
}

func TestOperatorsThatMeanSomethingElseInOtherLanguagesAreWarnedOf(t *testing.T) {
	for source, want := range map[string]string{
		"a §// 2": "comment", "a /* é */ §// 2": "comment", "a §^ 1": "power", "§--a": "two signs", "1 + §++a": "two signs",
		"a + §010": "decimal", "b == b §== b ? 1 : 2": "three values", `len('\ud83d\ude00') §^ 2`: "power",
		"a ** 2": "", "a /* // */ / 2": "", "len('// ^ --')": "", "a - -1 + 0.05 + 1e-05": "", "(a == 1) == b && a != 2 ? 1 : 2": "",
	} {
		expectProblem(t, field(`a: int, b: bool, c: {type: float, derive: "`+source+`"}`), want)
	}
	const class = "classes: {A: {fields: {a: int}}}\n"
	expectProblem(t, class+"scenarios: {s: {objects: [{name: o, class: A, set: {a: =7 §// 2}}]}}", "comment")
	expectProblem(t, class+"scenarios: {s: {expect: ticks §^ 1 > 0}}", "power")
}

func TestSmoothingAValueThatOnlyStepsIsNotWarnedOf(t *testing.T) {
	for _, fieldType := range []string{"bool", "string", "ref", "class"} {
		expectProblem(t, field("a: {type: "+fieldType+", smooth: true}"), "")
	}
}

func TestNoWayOfGivingAnObjectToEveryoneEscapesTheLimit(t *testing.T) {
	const design = `classes: {Base: {}, A: {relevance: %s, fields: {a: bool}}}
scenarios: {s: {clients: [{name: c, count: 1000}], objects: [{name: boss, class: Base}, {name: o, class: A, count: 20000, owner: %s}]%s}}`
	for _, relevance := range []string{"{}", "{always: true}", "{always: 1 < 2, owner_only: true}", "{when: true}", "{never: 1 > 2}", "{linger: 1s}", "{follow: owner}"} {
		for _, owner := range []string{"c", "boss"} {
			expectProblem(t, fmt.Sprintf(design, relevance, owner, ""), "copies of objects")
		}
	}
	expectProblem(t, fmt.Sprintf(design, "{owner_only: true}", "c", ""), "")
	expectProblem(t, fmt.Sprintf(design, "{always: a, owner_only: true}", "c", ""), "")
	expectProblem(t, fmt.Sprintf(design, "{owner_only: true}", "c", ", events: [{object: o, show: c}]"), "overrides the relevance")
	expectProblem(t, `classes: {Base: {}, A: {extends: Base, fields: {a: {type: array, of: bool, length: 60000}}}}
scenarios: {s: {objects: [{name: o, class: A, count: 1000}]}}`, "objects hold 60000000 values")
}

func TestVersionsAndFormerNamesAreChecked(t *testing.T) {
	for marked, want := range map[string]string{
		"version: 2\noldest_version: §3":                       "above version",
		"§oldest_version: 3":                                   "needs a `version`",
		"§update_message: Update!":                             "needs a `version`",
		"version: §0":                                          "too small",
		"fitted: {A: §not base64!}":                            "base64",
		"classes: {A: {}, §B: {was: A}}":                       `both A and B claim to be the class named "A"`,
		field("a: {type: int, was: b}"):                        "no `version`",
		"version: 1\n" + field("a: {type: int, was: b}"):       "",
		field("a: {type: int, range: §[-1, 1e19]}"):            "cannot be negative too",
		field("a: {type: int, range: [0, 1e19], default: -1}"): "does not fit in a uint64",
	} {
		expectProblem(t, marked, want)
	}
}
