package workspace_test

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/repwright/repwright/examples/designs"
	"github.com/repwright/repwright/ui/internal/document"
	"github.com/repwright/repwright/ui/internal/form"
	"github.com/repwright/repwright/ui/internal/workspace"
)

// bench is a workspace whose UI goroutine is the test's.
type bench struct {
	*workspace.Workspace
	queue chan func()
}

func open(text string) *bench {
	b := &bench{queue: make(chan func())}
	b.Workspace = workspace.New(workspace.Options{Do: func(fn func()) { go func() { b.queue <- fn }() }})
	b.Close() // no test here changes a trace
	b.Open(document.New(text, document.Options{}))
	b.check()
	return b
}

func everything(t testing.TB) string {
	text, err := os.ReadFile("testdata/everything.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// check waits for the check, and returns its errors.
func (b *bench) check() (errors []string) {
	for !b.Current() {
		(<-b.queue)()
	}
	for _, p := range b.Problems() {
		if p.IsError() {
			errors = append(errors, p.Message)
		}
	}
	return errors
}

func (b *bench) items(parent form.Item) []form.Item {
	items := []form.Item{parent}
	for _, child := range b.File().Children(parent) {
		items = append(items, b.items(child)...)
	}
	return items
}

func (b *bench) write(item form.Item, label string, values ...string) error {
	b.Select(item)
	for _, row := range b.File().Describe(item).Rows {
		if row.Label == label && row.Write != nil {
			return b.writeRow(row, values...)
		}
	}
	return fmt.Errorf("%v has no row %q", item, label)
}

func (b *bench) writeRow(row form.Row, values ...string) error {
	edits, err := row.Write(values...)
	if err != nil {
		return err
	}
	return b.Apply("Change", "", edits...).Wait()
}

// undo checks that one Undo gives back the text exactly.
func (b *bench) undo(t *testing.T, what, text string) {
	t.Helper()
	if b.Document().Text() != text {
		_ = b.Undo().Wait()
	}
	if b.check(); b.Document().Text() != text {
		t.Fatalf("undoing %s gives\n%s", what, b.Document().Text())
	}
}

// schemaKeys collects the names of all the properties in a JSON Schema.
func schemaKeys(node any, keys map[string]bool) {
	switch node := node.(type) {
	case []any:
		for _, item := range node {
			schemaKeys(item, keys)
		}
	case map[string]any:
		properties, _ := node["properties"].(map[string]any)
		for key := range properties {
			keys[key] = true
		}
		for _, value := range node {
			schemaKeys(value, keys)
		}
	}
}

func TestEveryKeyOfTheFormatHasARow(t *testing.T) {
	text, err := os.ReadFile("../../../schema/design.schema.json")
	var format any
	if err != nil || json.Unmarshal(text, &format) != nil {
		t.Fatal("cannot read the JSON Schema", err)
	}
	missing := map[string]bool{}
	if schemaKeys(format, missing); len(missing) < 50 {
		t.Fatalf("the JSON Schema has only %d keys", len(missing))
	}
	delete(missing, "fingerprint") // export writes it
	delete(missing, "fitted")      // tune writes it
	b := open(strings.Replace(everything(t), "format: 1\n", "format: 2\n", 1))
	for _, bench := range []*bench{b, open(everything(t))} {
		for _, item := range bench.items(nil) {
			for _, row := range bench.File().Describe(item).Rows {
				for _, key := range row.Place {
					delete(missing, key)
				}
			}
		}
	}
	if len(missing) > 0 {
		t.Errorf("no form has %v", missing)
	}
}

// contradictions are the errors that a single choice may rightly cause in the design of everything.
var contradictions = []string{
	"`move` needs a position", "only the server can call it", "contradict each other", "is custom too", "class Actor has no",
	"lean cannot be right to within", "lean is never sent",
}

func TestEveryChoiceAndTickKeepsADesignSound(t *testing.T) {
	text := everything(t)
	b := open(text)
	if errors := b.check(); errors != nil {
		t.Fatal(errors)
	}
	for _, item := range b.items(nil) {
		for _, row := range b.File().Describe(item).Rows {
			options := row.Options
			switch {
			case row.Control == form.Check:
				options = []string{"true", "false"}
			case row.Control == form.Slider:
				options = []string{strconv.Itoa(row.Least + 1), strconv.Itoa(row.Most)}
			case strings.HasSuffix(strings.ToLower(row.Label), "type") && item.Field() != "raw" && len(options) > 0:
				options = nil // one field tries them all; the others are in use
			}
			for _, option := range slices.DeleteFunc(slices.Clone(options), func(o string) bool { return o == row.Values[0] }) {
				what := fmt.Sprintf("%s of %v to %s", row.Label, item, option)
				if err := b.writeRow(row, option); err != nil {
					t.Errorf("setting %s: %v", what, err)
				} else if b.Document().Text() == text {
					t.Errorf("setting %s changes nothing", what)
				}
				for _, message := range b.check() {
					if !slices.ContainsFunc(contradictions, func(part string) bool { return strings.Contains(message, part) }) {
						t.Errorf("setting %s: %s", what, message)
					}
				}
				b.undo(t, what, text)
			}
		}
	}
}

func TestEverythingCanBeAddedDuplicatedMovedRenamedAndDeleted(t *testing.T) {
	text := everything(t)
	b := open(text)
	try := func(what string, item form.Item, err error) {
		t.Helper()
		what = fmt.Sprint(what, " ", item)
		if errors := b.check(); err != nil || errors != nil || b.Document().Text() == text {
			t.Errorf("%s: %v %v", what, err, errors)
		}
		b.undo(t, what, text)
	}
	for _, owner := range b.items(nil) {
		var items []form.Item
		for _, row := range b.File().Describe(owner).Rows {
			switch {
			case row.Control == form.Adder:
				added, adding := b.Add(row.Place)
				err := adding.Wait()
				if err == nil && b.File().At(added) == nil {
					t.Errorf("%v is not where Add says", added)
				}
				try("adding to", row.Place, err)
			case row.Control == form.NameBox && row.Label != "File":
				try("renaming", row.Place, b.writeRow(row, "renamed"))
			}
			if row.Listed && form.KindOf(row.Place) != nil {
				items = append(items, row.Place)
			}
		}
		if form.KindOf(owner) != nil {
			items = append(items, owner)
		}
		for _, item := range items {
			twin, copying := b.Duplicate(item)
			err := copying.Wait()
			if err == nil && b.check() == nil {
				if err := b.Delete(twin).Wait(); err != nil || b.Document().Text() != text {
					t.Errorf("deleting the copy of %v: %v, leaving\n%s", item, err, b.Document().Text())
				}
				_ = b.Undo().Wait()
			}
			try("duplicating", item, err)
			if b.CanMove(item, 1) {
				try("moving", item, b.Move(item, 1).Wait())
			}
		}
	}
}

func TestEveryKindCanBeAddedToAnEmptyDesign(t *testing.T) {
	b := open(designs.Templates()[0].Source)
	for added := 0; added < len(b.items(nil)); added++ { //nolint:intrange // the loop adds items
		for _, list := range form.Lists(b.items(nil)[added]) {
			if _, adding := b.Add(list); adding.Wait() != nil || b.check() != nil {
				t.Fatalf("adding to %v: %v %v\n%s", list, adding.Wait(), b.check(), b.Document().Text())
			}
		}
	}
	if n := len(b.items(nil)); n < 25 {
		t.Errorf("only %d items in\n%s", n, b.Document().Text())
	}
}

func TestWhatIsTypedIsWrittenAsItWasMeant(t *testing.T) {
	pawn := form.Item{"classes", "Pawn"}
	field := func(name string) form.Item { return form.In(pawn, "fields", name) }
	in := func(keys ...string) form.Item { return form.In(form.Item{"scenarios", "match"}, keys...) }
	for _, c := range []struct {
		item         form.Item
		label, typed string
		want         string
	}{
		{field("name"), "When", "!net.owner", `name: {type: string, when: "!net.owner"}`},
		{field("name"), "Doc", "a: b # c", `doc: "a: b # c"`},
		{field("name"), "Was named", "a, b", "was: [a, b]"},
		{field("health"), "Range", "0|", ""},
		{field("health"), "Range", "-5|5", "range: [-5, 5]   # percent"},
		{field("position"), "Name", "", ""},
		{form.Item{"classes", "Actor", "fields", "position"}, "Range of z", "|32", "range: [[-64, 64], [-64, 64], [0, 32]]}"},
		{form.Item{"classes", "Actor", "fields", "position"}, "Snap at", "10", "smooth: {snap: 10}"},
		{field("size"), "Precision", "0.5", "Scale: &scale {type: float, range: [0, 4], precision: 0.1}"},
		{field("bag"), "Fixed length", "3", "length: 3"},
		{pawn, "Priority", "max(0.2, health)", "priority: max(0.2, health)"},
		{form.Item{"classes", "Actor"}, "Rate", "10", "rate: 10\n    fields:"},
		{pawn, "Linger", "2s", "relevance: {within: 80, linger: 2s}"},
		{form.Item{"classes", "Actor"}, "Within", "", "  Actor:\n    fields:"},
		{form.Item{"enums", "Team"}, "Doc", "Sides", "Team: {doc: Sides, values: [red, blue]}"},
		{in("clients", "0"), "Latency", "50ms", "- {name: alice, link: {latency: 50ms}}"},
		{in("clients", "1"), "Loss", "", "set: {team: blue}}"},
		{in("clients", "1"), "View", "hero, moon", "view: [hero, moon]"},
		{in("objects", "0"), "Speed", "2", "move: {kind: wander, speed: 2}"},
		{in("objects", "0"), "health", "=rand(1, 9)", `set: {health: "=rand(1, 9)"}`},
		{in("objects", "0"), "health", "[1,", ""},
		{in("objects", "4"), "File", "", "{name: car, class: Actor}"},
		{in(), "Area", "10, 20", "area: [10, 20]"},
	} {
		b := open(everything(t))
		err := b.write(c.item, c.label, strings.Split(c.typed, "|")...)
		switch got := b.Document().Text(); {
		case c.want == "" && (err == nil || got != everything(t)):
			t.Errorf("%s of %v takes %q", c.label, c.item, c.typed)
		case c.want != "" && (err != nil || !strings.Contains(got, c.want) || b.check() != nil):
			t.Errorf("%s of %v, typed as %q: %v %v; want %q in\n%s", c.label, c.item, c.typed, err, b.check(), c.want, got)
		}
	}
}

// FuzzForms checks that any text at all has forms, and that using them never panics.
func FuzzForms(f *testing.F) {
	f.Add(everything(f), "1")
	for _, text := range []string{
		"", "[]", "7", "classes: 3", "classes: [a]", "classes: {A: {extends: A, fields: [x], relevance: 1}}",
		"types: {A: A, B: {type: vec3, range: [[1]], precision: 0}, C: {type: int, range: 4}}", "enums: {E: , F: {}}",
		"scenarios: {s: {clients: {a: b}, objects: [[]], events: [1], walls: 2, expect: {}}}", "a: [",
	} {
		f.Add(text, "[")
		f.Add(text, "")
	}
	f.Fuzz(func(_ *testing.T, text, typed string) {
		b := open(text)
		for _, item := range b.items(nil) {
			b.File().Summary(item)
			for _, row := range b.File().Describe(b.File().Declared(item)).Rows {
				switch {
				case row.Control == form.Adder:
					_, _, _ = b.File().Add(row.Place)
				case len(row.Options) > 0:
					_, _ = row.Write(row.Options[0])
				case row.Write != nil && row.Control != form.Choice:
					_, _ = row.Write(slices.Repeat([]string{typed}, len(row.Values))...)
				}
			}
		}
	})
}

func TestAFormShowsWhatHoldsWhenAKeyIsLeftOut(t *testing.T) {
	b := open(`format: 1
types:
  Curve: {type: custom, serializer: curve, like: int}
  Long: {type: float, range: [0, 134217.727], precision: 0.001}
`)
	shown := map[string]string{}
	for _, name := range []string{"Curve", "Long"} {
		for _, row := range b.File().Describe(form.Item{"types", name}).Rows {
			shown[name+" "+row.Label] = strings.Join(slices.Concat(row.Values, row.Hints), "")
		}
	}
	for label, want := range map[string]string{"Curve Version": "1", "Long Bits": "27"} {
		if shown[label] != want {
			t.Errorf("%s shows %q, want %q", label, shown[label], want)
		}
	}
}

func TestAnEnumValueOfAVersionedDesignCanBeGivenAFormerName(t *testing.T) {
	b := open("format: 1\nversion: 2\nenums: {Weapon: [frag, rifle]}\nclasses: {A: {fields: {held: Weapon}}}\n")
	if err := b.write(form.Item{"enums", "Weapon"}, "Was named", "grenade"); err != nil {
		t.Fatal(err)
	}
	if errors := b.check(); errors != nil || !strings.Contains(b.Document().Text(), "[{name: frag, was: grenade}, rifle]") {
		t.Errorf("%v in\n%s", errors, b.Document().Text())
	}
}
