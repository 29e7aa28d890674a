package yamledit_test

import (
	"strings"
	"testing"

	"github.com/repwright/repwright/internal/text/yamledit"
)

type edit = func(*yamledit.File) error

func path(text string) yamledit.Path {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '.' })
}

func set(at, yaml string) edit { return func(f *yamledit.File) error { return f.Set(path(at), yaml) } }

func setText(at, text string) edit {
	return func(f *yamledit.File) error { return f.SetText(path(at), text) }
}

func insert(at string, index int, yaml string) edit {
	return func(f *yamledit.File) error { return f.Insert(path(at), index, yaml) }
}

func insertKey(at string, index int, key, yaml string) edit {
	return func(f *yamledit.File) error { return f.InsertKey(path(at), index, key, yaml) }
}

func remove(at string) edit { return func(f *yamledit.File) error { return f.Delete(path(at)) } }

func move(at string, to int) edit {
	return func(f *yamledit.File) error { return f.Move(path(at), to) }
}

func duplicate(at, key string) edit {
	return func(f *yamledit.File) error { return f.Duplicate(path(at), key) }
}

func rename(at, key string) edit {
	return func(f *yamledit.File) error { return f.RenameKey(path(at), key) }
}

var edits = []struct {
	name, before string
	edit         edit
	after        string
}{
	{"a scalar keeps its alignment and comment", "é:   1   # one\n", set("é", "22"), "é:   22   # one\n"},
	{"an empty value is filled", "a:  # later\nb: 1\n", set("a", "[1, 2]"), "a: [1, 2]  # later\nb: 1\n"},
	{"quotes are kept", "a: 'x'\n", setText("a", "it's"), "a: 'it''s'\n"},
	{"a negation is quoted", "a: x\n", setText("a", "!net.owner"), "a: \"!net.owner\"\n"},
	{"a call stays bare in a block", "a: x\n", setText("b", "max(1, d)"), "a: x\nb: max(1, d)\n"},
	{"a call is quoted in braces", "a: {b: x}\n", setText("a.b", "max(1, d)"), "a: {b: \"max(1, d)\"}\n"},
	{"the word null stays text", "a: x\n", setText("a", "null"), "a: \"null\"\n"},
	{"the same text changes nothing", "a: >\n  x\n", setText("a", "x\n"), "a: >\n  x\n"},
	{"a bare type becomes a map", "hp: int # life\n", set("hp.range", "[0, 9]"), "hp: {type: int, range: [0, 9]} # life\n"},
	{"a bare type stays bare", "hp: int\n", set("hp.type", "float"), "hp: float\n"},
	{"a switch becomes its options", "a: {smooth: true}\n", set("a.smooth.snap", "5"), "a: {smooth: {snap: 5}}\n"},
	{"parents are made in the file's indentation", "a:\n    b: 1\n", set("a.c.d.e", "2"), "a:\n    b: 1\n    c:\n        d:\n            e: 2\n"},
	{"parents are made in braces", "a: {b: 1}\n", set("a.c.d", "2"), "a: {b: 1, c: {d: 2}}\n"},
	{"an empty map opens into a block", "a: {}  # none\n", set("a.b", "1"), "a:  # none\n  b: 1\n"},
	{"a new section is set apart", "a: 1\n", set("b.c", "2"), "a: 1\n\nb:\n  c: 2\n"},
	{"a file of comments gets content", "# title", set("a", "1"), "# title\na: 1\n"},
	{"a block becomes a scalar", "a: # note\n  b: 1\n  c: 2\nd: 3\n", set("a", "x"), "a: x # note\nd: 3\n"},
	{"a literal block is replaced", "a: |\n  # text\n  more\n\nb: 1\n", set("a", "x"), "a: x\n\nb: 1\n"},
	{"an anchor outlives its value", "a: &x 1\nb: *x\n", set("a", "2"), "a: &x 2\nb: *x\n"},
	{"an alias gets its own copy", "a: &x {p: 1, q: 2}\nb: *x\n", set("b.p", "3"), "a: &x {p: 1, q: 2}\nb: {p: 3, q: 2}\n"},
	{"a merged entry is overridden", "a: &x {p: {r: 1}}\nb: {<<: *x}\n", set("b.p.s", "2"), "a: &x {p: {r: 1}}\nb: {<<: *x, p: {r: 1, s: 2}}\n"},

	{"a list is made", "a: 1\n", insert("b", yamledit.End, "x"), "a: 1\nb: [x]\n"},
	{"a list of maps is a block", "a: []\n", insert("a", 0, "{b: 1}"), "a:\n  - {b: 1}\n"},
	{"a block goes in after a dash", "a:\n- x\n", insert("a", 1, "b: 1\nc: 2"), "a:\n- x\n- b: 1\n  c: 2\n"},
	{"a key goes before the comment of the next", "a: 1\n# on b\nb: 2\n", insertKey("", 1, "c", "3"), "a: 1\nc: 3\n# on b\nb: 2\n"},
	{"a key goes first beside a dash", "- a: 1\n", insertKey("0", 0, "b", "2"), "- b: 2\n  a: 1\n"},
	{"spaced entries stay spaced", "m:\n  a: 1\n\n  b: 2\n", set("m.c", "3"), "m:\n  a: 1\n\n  b: 2\n\n  c: 3\n"},
	{"an item gets its own line in brackets", "a: [\n  1,\n  2  # two\n]\n", insert("a", 2, "3"), "a: [\n  1,\n  2,  # two\n  3\n]\n"},

	{"a deleted entry takes its line", "a: 1\n# stays\nb: 2 # goes\nc: 3", remove("b"), "a: 1\n# stays\nc: 3"},
	{"a deleted entry takes one gap", "a: 1\n\nb: 2\n\nc: 3\n", remove("b"), "a: 1\n\nc: 3\n"},
	{"the last entry leaves an empty map", "a: # note\n  b: 1\nc: 2\n", remove("a.b"), "a: {} # note\nc: 2\n"},
	{"the key beside a dash is deleted", "- a: 1\n  b: 2\n", remove("0.a"), "- b: 2\n"},
	{"the first in braces is deleted", "a: { b: 1, c: 2 }\n", remove("a.b"), "a: { c: 2 }\n"},
	{"the last in braces is deleted", "a: { b: 1, c: 2 }\n", remove("a.c"), "a: { b: 1 }\n"},
	{"aliases outlive a deleted anchor", "a: {p: &x {q: 1}}\nb: *x\nc: {<<: *x}\n", remove("a"), "b: {q: 1}\nc: {<<: {q: 1}}\n"},
	{"what is absent is already deleted", "a: 1\n", remove("b.c"), "a: 1\n"},

	{"comments move with their entry", "# file\na: 1 # one\n\n# on b\nb:\n  c: 2\n  # d: 3\n", move("b", 0), "# file\n# on b\nb:\n  c: 2\n  # d: 3\n\na: 1 # one\n"},
	{"items move in brackets", "[a, bb, c]", move("0", yamledit.End), "[bb, c, a]"},
	{"line comments move in brackets", "[\n a, # one\n b # two\n]", move("0", 1), "[\n b, # two\n a # one\n]"},
	{"a copy has no anchor", "a: &x\n  b: &y 1 # one\nc: *x\n", duplicate("a", "d"), "a: &x\n  b: &y 1 # one\n\nd:\n  b: 1 # one\nc: *x\n"},
	{"an item is copied", "- {a: 1}\n- b\n", duplicate("0", ""), "- {a: 1}\n- {a: 1}\n- b\n"},
	{"a key keeps its quotes", "\"a\": 1\n", rename("a", "b"), "\"b\": 1\n"},
	{"a key gets quotes", "{a: 1}", rename("a", "b: c"), "{\"b: c\": 1}"},
}

func TestAnEditChangesOnlyItsOwnBytes(t *testing.T) {
	for _, c := range edits {
		for _, newline := range []string{"\n", "\r\n"} {
			if !strings.Contains(c.before, "\n") {
				newline = "\n"
			}
			f := yamledit.Parse(strings.ReplaceAll(c.before, "\n", newline))
			if err, want := c.edit(f), strings.ReplaceAll(c.after, "\n", newline); err != nil || f.Text() != want {
				t.Errorf("%s: got %q, %v; want %q", c.name, f.Text(), err, want)
			}
		}
	}
}

func TestAnUnsoundEditIsRefusedAndChangesNothing(t *testing.T) {
	const text = "a: &x {p: 1}\nb: {<<: *x, q: 2}\nc: [1]\n"
	for want, edit := range map[string]edit{
		"no anchor &x above":    move("a", 1),
		"merged in from line 1": remove("b.p"),
		`"c" is already taken`:  rename("b", "c"),
		`"p" is already in b`:   insertKey("b", 0, "p", "1"),
		"has no item 5":         set("c.5", "1"),
		"not a YAML value":      set("c", "[1"),
		"not a list":            insert("a", 0, "1"),
		"no such entry":         move("z", 0),
	} {
		f := yamledit.Parse(text)
		if err := edit(f); err == nil || !strings.Contains(err.Error(), want) || f.Text() != text {
			t.Errorf("got %v and %q; want %q and no change", err, f.Text(), want)
		}
	}
}

func TestBrokenYAMLIsMendedByLines(t *testing.T) {
	f := yamledit.Parse("a: 1\r\nb: [2\r\nc: 3\r\n")
	if err := f.Set(path("a"), "5"); err == nil || f.Err() == nil {
		t.Fatalf("an edit by path gave %v", err)
	}
	if got := f.LineText(1, 2); got != "a: 1\nb: [2" {
		t.Errorf("lines are %q", got)
	}
	if f.ReplaceLines(2, 2, "b:\n  - 2"); f.Err() != nil || f.Text() != "a: 1\r\nb:\r\n  - 2\r\nc: 3\r\n" {
		t.Errorf("got %q, %v", f.Text(), f.Err())
	}
}

const nested = "top:\n  list:\n    - name: a # first\n      of: {x: 1, y: 2}\n\n  other: 1\n"

func TestPathsAndLinesLeadToEachOther(t *testing.T) {
	f := yamledit.Parse(nested)
	if first, last, ok := f.Lines(path("top.list")); first != 2 || last != 4 || !ok {
		t.Errorf("the list spans %d to %d", first, last)
	}
	for at, want := range map[[2]int]string{
		{3, 0}: "top.list.0", {4, 0}: "top.list.0.of", {4, 18}: "top.list.0.of.y", {3, 20}: "top.list.0.name", {5, 0}: "top", {9, 0}: "",
	} {
		if got := f.PathAt(at[0], at[1]).String(); got != want {
			t.Errorf("at %v: got %q, want %q", at, got, want)
		}
	}
}

func FuzzEdit(f *testing.F) {
	for i, c := range edits {
		f.Add(c.before, uint8(i), uint8(i/7))
	}
	f.Add("%YAML 1.1\n---\n? a\n: !!str &b 'c'\n*b : [d: e, {f}]\n", uint8(3), uint8(4))
	f.Fuzz(func(t *testing.T, text string, line, kind uint8) {
		file := yamledit.Parse(text)
		at := file.PathAt(int(line%8)+1, int(line/8)).String()
		file.Lines(path(at))
		all := []edit{set(at, "a: 1"), set(at+".k.l", "1"), setText(at, "!"), insert(at, 0, "x"), remove(at), move(at, 0), duplicate(at, "k"), rename(at, "k")}
		if err := all[int(kind)%len(all)](file); err != nil && file.Text() != text {
			t.Errorf("a failed edit changed the text to %q", file.Text())
		} else if err == nil && file.Err() != nil {
			t.Errorf("the edit broke the text: %q", file.Text())
		}
	})
}

func BenchmarkSetAmong5000Fields(b *testing.B) {
	var text strings.Builder
	for i := range 5000 {
		text.WriteString("f" + strings.Repeat("x", i%10) + string(rune(0x4e00+i)) + ": {type: int, range: [0, 100]} # a field\n")
	}
	f := yamledit.Parse(text.String())
	for b.Loop() {
		if err := f.Clone().Set(path("f一.range"), "[1, 2]"); err != nil {
			b.Fatal(err)
		}
	}
}
