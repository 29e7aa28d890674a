package yamldoc_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/repwright/repwright/internal/text/yamldoc"
)

func parse(t *testing.T, text string) *yamldoc.Document {
	t.Helper()
	document, problems := yamldoc.Parse(text)
	if len(problems) > 0 {
		t.Fatalf("%q: %v", text, problems)
	}
	return document
}

func TestEachTrapIsNamedAtItsPlace(t *testing.T) {
	filler := "top:\n" + strings.Repeat("  # a comment, so that the fault is far from where its map begins\n", 100) + "  ok: 1\n"
	for text, want := range map[string]string{
		"when: !net.owner\nnext: 1":     `1:7: YAML takes a leading "!" for a tag, so put it in quotes: "!net.owner"`,
		"when: ! net.owner # why":       `1:7: YAML takes a leading "!" for a tag, so put it in quotes: "! net.owner"`,
		"a: {when: !net.owner, b: 1}":   `1:11: YAML takes a leading "!"`,
		"a: {when: !net.owner}":         `1:11: YAML takes a leading "!"`,
		"when: !(a || b)":               `1:7: YAML takes a leading "!" for a tag, so put it in quotes: "!(a || b)"`,
		filler + "  when: !a && b\n":    `103:9: YAML takes a leading "!" for a tag, so put it in quotes: "!a && b"`,
		filler + "  when: !a || b\n":    `103:9: YAML takes a leading "!"`,
		filler + "  rate: a ? 1 : 2\n":  `103:9: YAML takes ": " for the end of a key, so put it in quotes: "a ? 1 : 2"`,
		"a: {rate: a ? 1 : 2, b: 1}":    `1:11: YAML takes ": " for the end of a key, so put it in quotes: "a ? 1 : 2"`,
		"a: {p: max(0.2, d), q: 1}":     `1:8: YAML splits a value at its commas inside { } or [ ], so put it in quotes: "max(0.2, d)"`,
		"a: {p: vec3(0, 0, 0)}":         `1:8: YAML splits a value at its commas`,
		"a: [f(x, y) > 1, z]":           `1:5: YAML splits a value at its commas`,
		`a: [f("x", "y") > 1]`:          `1:5: YAML splits a value at its commas`,
		"a: {when: x in [1, 2]}":        `1:11: YAML ends a value at "["`,
		`when: "red" == team`:           `1:7: YAML ends the value at the closing quote`,
		filler + "\tb: 1\n":             "103:1: this line is indented with a tab",
		"a:\n\tb: 1\n":                  "2:1: this line is indented with a tab",
		filler + " b: 1\n  c: 2\n":      "103:2: this line does not fit",
		filler + "    b: 1\n":           "103:5: a key cannot start here",
		filler + "  b\n  c: 2\n":        "103:3: this line needs a key",
		filler + "  b: {c: 1\n  d: 2\n": "103:3: a { is not closed",
		filler + "  b: \"c\n" + filler:  "103:3: a quote is not closed",
		`file: "C:\data\x.csv"`:         "1:1: a backslash starts an escape",
		"a: 1\nb: 2\na: 3":              `3:1: duplicate key "a": it is already on line 1`,
		"a: 1\n---\nb: 2":               "2:1: a second YAML document",
		"a: &a [*a]":                    "1:8: the alias *a is inside the value that it names",
		"a: 1\nb: *c":                   "2:1: the alias *c has no anchor",
		"a: {<<: 1}":                    "1:9: << merges a map",
		"a: 1\n<<<<<<< HEAD\nb: 2\n":    "2:1: the file has an unresolved merge conflict",
		"```yaml\na: 1\n```\n":          "1:1: this line is a Markdown code fence",
		"a:\u00a01\nb: 2\n":             "1:3: this is the special space U+00A0",
		"a: b\x1bc":                     "1:5: the control character U+001B",
	} {
		if _, problems := yamldoc.Parse(text); len(problems) != 1 || !strings.HasPrefix(problems[0].Error(), want) {
			t.Errorf("%q:\ngot  %v\nwant %s", strings.ReplaceAll(text, filler, "..."), problems, want)
		}
	}
}

func TestAnAliasBombIsRefused(t *testing.T) {
	text := "a0: &a0 [x]\n"
	for i := range 40 {
		text += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d, *a%[2]d]\n", i+1, i)
	}
	if document, problems := yamldoc.Parse(text); document != nil || !strings.Contains(problems[0].Message, "aliases are expanded") {
		t.Errorf("got %v", problems)
	}
}

func TestMergedEntriesYieldToOwnOnesAndToEarlierMaps(t *testing.T) {
	root := parse(t, "---\na: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {<<: [*a, *b], x: 3, w: *a}\n---\n").Root
	got := ""
	for _, entry := range root.Get("c").Entries() {
		got += entry.Key.Value + entry.Value.Value
	}
	if got != "y1z2x3w" || root.Get("c").Get("w") != root.Get("a") {
		t.Errorf("got %s", got)
	}
}

func TestNumbersAreNeverMisread(t *testing.T) {
	for text, want := range map[string]string{
		"10": "10", "-7": "-7", "1_000": "1000", "0x1F": "31", "0o10": "8", "1e3": "1000", "5.0": "5", `"5"`: "5",
		"9223372036854775807": "9223372036854775807", "9223372036854775808": "64 bits", "1e19": "64 bits",
		"010": "ambiguous", "-08": "ambiguous", "0_10": "ambiguous", "1.5": "whole number", "1,000": "comma",
		".inf": "expected a number", "1:30": "expected a number", "true": "expected a number",
	} {
		n, err := parse(t, "a: "+text).Root.Get("a").Int()
		if err == nil && fmt.Sprint(n) != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %d, %v; want %s", text, n, err, want)
		}
	}
}

func TestACharacterOfAScalarIsFoundInTheFile(t *testing.T) {
	for _, text := range []string{
		"é: a + X", `é: "\"a\" +\t\u00e9 X"`, "é: 'it''s X'", "é: a\r\n  + X", "é: >-\n  a +\n\n  X\n", "é: &n |\n  a\n   X\n",
	} {
		document := parse(t, text)
		n := document.Root.Get("é")
		before, _, _ := strings.Cut(n.Value, "X")
		if at := document.Offset(document.Locate(n, utf8.RuneCountInString(before))); at != strings.Index(text, "X") {
			t.Errorf("%q: found at byte %d", text, at)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"a: &a {b: [1, 'c']}\nd: {<<: *a}", "a: !b && c", "[f(a, b)]", "? [a]\n: b", "null", "yes", "a\u2028\x7f"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if document, problems := yamldoc.Parse(text); document == nil && len(problems) == 0 {
			t.Fatal("refused with no cause")
		}
		if !utf8.ValidString(text) {
			return
		}
		if n := parse(t, "a: ["+yamldoc.Quote(text)+"]").Root.Get("a").Items[0]; n.Value != text || n.IsNull() {
			t.Fatalf("%q came back as %q", text, n.Value)
		}
	})
}
