package schema_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/text/textfile"
	"github.com/repwright/repwright/schema"
)

func everything(t testing.TB) string {
	t.Helper()
	src, err := os.ReadFile("testdata/everything.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return string(src)
}

func parse(t testing.TB, text string) *schema.Schema {
	t.Helper()
	s, err := schema.Parse("test.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmp.Comparer(value.Equal)); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestFormatAloneIsADesign(t *testing.T) {
	s := parse(t, "format: 1")
	equal(t, "tick rate", s.TickRate(), 30)
	equal(t, "name", s.Name(), "")
}

func TestAMissingFileSaysSo(t *testing.T) {
	if _, err := schema.Load("testdata/none.yaml"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
	_, problems := schema.CheckFile("testdata")
	equal(t, "problem", strings.HasPrefix(problems.Error(), "testdata: error: cannot read the file"), true)
}

func TestAnHeirInheritsAndReplacesSettingsWhole(t *testing.T) {
	d := model.Of(parse(t, everything(t)))
	actor, pawn, prop := d.Class("Actor"), d.Class("Pawn"), d.Class("Prop")
	equal(t, "Pawn is first, though its parent is not", pawn.Index, 0)
	equal(t, "inherited field", pawn.Fields[0] == actor.Fields[0], true)
	equal(t, "inherited relevance", pawn.Relevance == actor.Relevance, true)
	equal(t, "linger", pawn.Relevance.Linger, 1500*time.Millisecond)
	equal(t, "replaced relevance", prop.Relevance == model.Relevance{OwnerOnly: true}, true)
	equal(t, "default position", pawn.Position[0].Name, "position")
	equal(t, "given position", prop.Position[0].Name, "spot")
	equal(t, "member path", []string{pawn.Facing[0].Name, pawn.Facing[1].Name}, []string{"aim", "yaw"})
}

func TestOptionsAreOverriddenWhereATypeIsUsed(t *testing.T) {
	velocity := model.Of(parse(t, everything(t))).Class("Pawn").Field("velocity").Type
	equal(t, "range", velocity.Ranges, []model.Range{{Lo: -64, Hi: 64}, {Lo: -64, Hi: 64}, {Lo: -64, Hi: 64}})
	equal(t, "precision", velocity.Precision, 0.01)
	equal(t, "alias", velocity.Alias, "Position")
	equal(t, "codes", velocity.Codes, []model.Code{1, model.AutoCode, 3})

	d := model.Of(parse(t, `{format: 1, types: {A: {type: float, range: [0, 1], precision: 0.1}, B: {type: A, bits: 16}}}`))
	b := d.NamedType("B").Type
	equal(t, "bits displace a precision and its range", []float64{float64(b.Bits), b.Precision, float64(len(b.Ranges))}, []float64{16, 0, 0})
}

func TestPredictAndCodeReachEveryNumberThatSetsNone(t *testing.T) {
	d := model.Of(parse(t, everything(t)))
	aim := d.Class("Pawn").Field("aim").Type.Struct
	equal(t, "yaw", aim.Field("yaw").Type.Predict, model.PredictLinear)
	equal(t, "yaw's code", aim.Field("yaw").Type.Codes, []model.Code{2})
	equal(t, "pitch keeps its own", aim.Field("pitch").Type.Predict, model.PredictNone)
	equal(t, "pitch's code", aim.Field("pitch").Type.Codes, nil)
	equal(t, "items", d.Class("Pawn").Field("trail").Type.Elem.Predict, model.PredictNone)
	equal(t, "the declared struct is untouched", d.Struct("Aim").Field("yaw").Type.Predict, model.PredictDelta)
	equal(t, "so is the named type", d.Class("Pawn").Field("ghost").Type.Predict, model.PredictDelta)
}

func TestDefaultsAreGivenOrNearestZero(t *testing.T) {
	d := model.Of(parse(t, everything(t)))
	for path, want := range map[string]value.Value{
		"Pawn.health": value.Int(100),
		"Pawn.team":   value.Int(1),
		"Pawn.stance": value.Value{}.WithFlag(0),
		"Pawn.title":  value.Text("null"),
		"Pawn.avatar": value.Text("\x01\x02\x03"),
		"Pawn.slots":  value.List(value.Int(4), value.Int(1), value.Int(1)),
		"Pawn.scores": value.List(value.List(value.Int(0), value.Int(5))),
		"Pawn.spawns": value.Int(1),
		"Prop.spot":   value.Vector(value.Vec{10, -10}),
		"Prop.turn":   value.Vector(value.Vec{0, 0, 0, 1}),
		"Prop.up":     value.Vector(value.Vec{0, 0, 1}),
	} {
		class, field, _ := strings.Cut(path, ".")
		equal(t, path, d.Class(class).Field(field).Type.Default, want)
	}
	last := d.Class("Pawn").Field("last").Type.Default
	equal(t, "oneof's tag", last.Int(), 2)
	equal(t, "oneof's member", last.Items()[5].Float(), 2)
	equal(t, "config", string(d.Class("Pawn").Field("curve").Type.Serializer.Config), `{"knots":[1,2.5],"mode":"on"}`)
}

func TestOwnNamesShadowBuiltInOnes(t *testing.T) {
	class := model.Of(parse(t, `
format: 1
types: {angle: {type: angle, bits: 8}}
classes:
  A:
    relevance: {follow: owner}
    fields: {owner: ref, never: bool, yaw: {type: angle, when: never}}
`)).Class("A")
	equal(t, "type", class.Field("yaw").Type.Bits, 8)
	equal(t, "preset", class.Field("yaw").When.Reads.Fields, []int{1})
	equal(t, "follow", class.Relevance.Follow == class.Field("owner"), true)
}

func TestAScenarioIsReadWithItsUnitsAndNames(t *testing.T) {
	s := model.Of(parse(t, everything(t))).Scenario("tour")
	player, hero := s.Clients[0], s.Objects[0]
	equal(t, "area", s.Area, model.Segment{X1: -10, Y1: -20, X2: 50, Y2: 30})
	equal(t, "budgets", []int64{int64(player.Budget), int64(s.Clients[1].Budget)}, []int64{1_500_000, 1_000_000})
	equal(t, "link", player.Link, model.Link{
		Latency: 50 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.02, Duplicate: 0.01, Reorder: 0.01, Burst: 3,
	})
	equal(t, "object view", player.Views[0].Object.Objects == hero, true)
	equal(t, "point view", player.Views[1].Point, value.Vec{5, 6})
	equal(t, "member", s.Objects[1].Owner.Member, 1)
	equal(t, "a respawn of 0s is not never", s.Objects[1].Respawn != nil, true)
	equal(t, "dotted path", len(hero.Set[1].Path), 2)
	equal(t, "ref", hero.Set[2].Value.Object.Objects.Name, "crate")
	equal(t, "expression in a list", hero.Set[3].Value.Items[1].Expr.Eval(&model.Env{Index: 2}).Vec(), value.Vec{2})
	equal(t, "argument", s.Events[0].Args[0].Value.Value.Items()[1].Bool(), true)
	equal(t, "owner: null", s.Events[1].Disown, true)
	equal(t, "view: []", s.Events[2].SetViews, true)
	equal(t, "only the link's keys given", s.Events[2].Link.Latency == nil && *s.Events[2].Link.Loss == 1, true)
	equal(t, "trace id", s.Events[3].Object.TraceID, "12")
}

func TestAFileMeansTheSameHoweverItIsSaved(t *testing.T) {
	text := strings.Replace(everything(t), "Everything: a tour", "Café €", 1)
	want := parse(t, text).Fingerprint()
	for enc := textfile.UTF8; enc <= textfile.Windows1252; enc++ {
		for _, ending := range []string{"\n", "\r\n", "\r"} {
			raw, err := enc.Encode(strings.ReplaceAll(text, "\n", ending))
			if err != nil {
				t.Fatal(err)
			}
			s := parse(t, string(raw))
			equal(t, fmt.Sprint(enc), []string{s.Name(), s.Fingerprint()}, []string{"Café €", want})
		}
	}
}

func TestTheFingerprintCoversWhatAClientNeedsAndNoMore(t *testing.T) {
	text := everything(t)
	original := parse(t, text).Fingerprint()
	for _, edit := range []struct {
		old, new string
		counts   bool
	}{
		{"tick_rate: 60", "tick_rate: 61", true},
		{"total: int", "sum: int", true},
		{"      pinned: bool\n      hidden: bool", "      hidden: bool\n      pinned: bool", true},
		{"precision: 0.5", "precision: 0.25", true},
		{"default: 100", "default: 99", true},
		{"default: {Blast: {radius: 2}}", "default: {Blast: {radius: 3}}", true},
		{"if: hit && impact != start", "if: hit", true},
		{"hit ? start : vec3(0, 0, 0)", "start", true},
		{"health > 0}", "health > 1}", true},
		{"predict: linear", "predict: delta", true},
		{"code: [1, auto, 3]", "code: [1, 2, 3]", true},
		{"baseline: sent", "baseline: acked", true},
		{"reliable: true", "reliable: false", true},
		{"Team: [red, blue]", "Team: [blue, red]", true},
		{"version: 2", "version: 3", true},
		{"knots: [1, 2.5]", "knots: [1, 2]", true},
		{"secret: {type: int, replicate: false}", "secret: int", true},

		{"if: hit && impact != start", "if: (hit  and impact!=start)", false},
		{"up: normal", "up: {type: normal, bits: 11, predict: delta, code: auto, default: [0, 0, 1]}", false},
		{"{knots: [1, 2.5], mode: \"on\"}", "{mode: \"on\", knots: [1.0, 2.5]}", false},
		{"secret: {type: int,", "hush: {type: string,", false},
		{"note: {type: string,", "note: {type: bool, default: true,", false},
		{"Metres", "Meters", false},
		{"role: autonomous", "role: simulated", false},
		{"when: initial_only", "when: owner_only", false},
		{"within: 150", "within: 10", false},
		{"priority: 3", "priority: 4", false},
		{"rate: 1\n", "rate: 2\n", false},
		{"limit: 10", "limit: 11", false},
		{"notify: true, save: true", "smooth: true", false},
		{"Zero is dead.", "Dead at zero.", false},
		{"Everything: a tour", "Renamed", false},
		{"seed: 7", "seed: 8 # lucky", false},
	} {
		if !strings.Contains(text, edit.old) {
			t.Fatalf("the design has no %q", edit.old)
		}
		changed := parse(t, strings.ReplaceAll(text, edit.old, edit.new)).Fingerprint() != original
		equal(t, edit.old+" > "+edit.new, changed, edit.counts)
	}
}

// Shipped builds compare fingerprints, so the same design must keep the same one in every release.
func TestTheFingerprintOfADesignNeverChanges(t *testing.T) {
	equal(t, "fingerprint", parse(t, everything(t)).Fingerprint(), "9312faf9179662fa")
}

func TestTheReferencesExamplesLoad(t *testing.T) {
	page, err := os.ReadFile("../docs/format.md")
	if err != nil {
		t.Fatal(err)
	}
	blocks := strings.Split(string(page), "```yaml\n")[1:]
	equal(t, "there are examples", len(blocks) > 0, true)
	for _, block := range blocks {
		text, _, _ := strings.Cut(block, "```")
		if !strings.Contains(text, "types:") {
			text += "types: {Position: vec3}\n"
		}
		parse(t, "format: 1\n"+strings.TrimPrefix(text, "format: 1\n"))
	}
}
