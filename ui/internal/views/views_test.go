package views

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/preview"
	"github.com/repwright/repwright/schema"
	"github.com/repwright/repwright/ui/internal/paint"
	"github.com/repwright/repwright/ui/internal/selection"
	"github.com/repwright/repwright/ui/internal/surface"
)

func TestDraggingAViewChangesWhatTheClientHas(t *testing.T) {
	r := open(t, field)
	r.seek(10)
	r.selectObject("scout")
	r.settle()
	r.shows(r.ask, "alice has scout")
	eye := r.pointAt(r.front, "alice's view")
	r.drag(r.front, eye, paint.Point{X: eye.X - 120, Y: eye.Y})
	r.shows(r.ask, "`within` is 60")
	if r.now.Detail.Why.Relevant {
		t.Error("scout is still relevant from far away")
	}
	r.click(r.front, "Put view back")
	if !r.now.Detail.Why.Relevant {
		t.Error("scout is not relevant with the view back")
	}
}

func TestAClickOnTheMapSelectsTheObjectThere(t *testing.T) {
	r := open(t, field)
	r.seek(50)
	r.clickAt(r.front, r.pointAt(r.front, "scout (Pawn)"))
	r.shows(r.ask, "alice lacks scout")
}

func TestClientsAreAddedRemovedAndShownSideBySide(t *testing.T) {
	r := open(t, field)
	r.seek(10)
	r.actions.add.Do()
	r.seek(30)
	r.click(r.front, "Side by side")
	r.shows(r.front, "alice has", "bob has", "added1 has")
	r.click(r.front, "added1")
	r.shows(r.timeline, "kbit/s to added1")
	r.actions.remove.Do()
	r.seek(40)
	r.shows(r.front, "added1 has 0 of")
	r.actions.clear.Do()
	r.settle()
	if strings.Contains(text(r.front), "added1") {
		t.Error("the added client outlives the undoing of live changes")
	}
}

func TestAHintLeadsToItsCause(t *testing.T) {
	r := open(t, field)
	r.click(r.ask, "Pawn.ammo was clamped")
	if got := r.selection.Item(); !slices.Equal(got, selection.Field("Pawn", "ammo")) || r.focus.View != insight.CostsView {
		t.Errorf("the hint leads to %v in view %d", got, r.focus.View)
	}
}

func TestAClickOnAColumnSortsTheCosts(t *testing.T) {
	r := open(t, field)
	r.look("Costs")
	birdFirst := func() bool { return r.find(r.front, "Bird").Rect.Y < r.find(r.front, "Pawn").Rect.Y }
	if birdFirst() {
		t.Fatal("the costliest class is not first")
	}
	if r.click(r.front, "Name"); !birdFirst() {
		t.Error("sorting by name leaves Pawn first")
	}
	if r.click(r.front, "Name"); birdFirst() {
		t.Error("a second click does not reverse the order")
	}
}

func TestCostsAndTheReportAreSaved(t *testing.T) {
	r := open(t, field)
	r.look("Costs")
	r.click(r.front, "Save CSV")
	if csv := r.saved["field-costs.csv"]; !strings.Contains(csv, "\ndown,field,Pawn.position,") || !strings.Contains(csv, "\nup,call,Pawn.Fire,10,30,") {
		t.Errorf("saved %v", r.saved)
	}
	for _, cancelled := range []bool{true, false} {
		if r.actions.report.Do(); cancelled {
			r.shows(r.status, "making the report: 0%")
			r.click(r.status, "Cancel")
		}
		for r.report != nil {
			(<-r.queue)()
		}
		if saved := strings.Contains(r.saved["field-report.html"], "<svg"); saved == cancelled {
			t.Errorf("cancelled is %v, and saved is %v", cancelled, saved)
		}
	}
}

func TestARecordingOpensInTheSameViews(t *testing.T) {
	r := open(t, field)
	s, err := schema.Load(field)
	if err != nil {
		t.Fatal(err)
	}
	var recording bytes.Buffer
	if _, err := preview.Simulate(t.Context(), s, preview.SimOptions{Record: &recording}); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "match.rec")
	if err := os.WriteFile(path, recording.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := r.OpenRecording(field); err == nil || !strings.Contains(err.Error(), "not a recording") {
		t.Errorf("opening a design as a recording gives %v", err)
	}
	if err := r.OpenRecording(path); err != nil {
		t.Fatal(err)
	}
	r.seek(70)
	r.clickAt(r.front, r.pointAt(r.front, "hero (Pawn)"))
	r.shows(r.ask, "hero arrived at tick", "ammo", "40")
	for tab, want := range map[string]string{"Costs": "position", "Packets": "Pawn.position", "Priorities": "not in it", "Relevance": "ammo"} {
		r.look(tab)
		r.shows(r.front, want)
	}
	r.edit("", "")
	r.shows(r.status, "alice")
}

func TestEveryViewDrawsAtAnySizeForAnyDesign(t *testing.T) {
	r := open(t, field)
	for _, design := range []string{
		r.source,
		"format: 1",
		"format: 1\nclasses: {Empty: {}}",
		"format: 1\nclasses: {A: {fields: {n: int}}}\nscenarios: {s: {duration: 1s, objects: [{name: a, class: A}]}}",
		`format: 1
classes: {A: {relevance: {within: 5}, fields: {position: vec2}}}
scenarios:
  s:
    duration: 1s
    clients: [{name: late, join: 5s}, {name: c, view: a}]
    objects: [{name: a, class: A, set: {position: [.nan, .inf]}}, {name: b, class: A, set: {position: [1e30, -1e30]}}]`,
	} {
		r.edit(r.source, design)
		r.selectClient("c")
		r.selectObject("a")
		r.seek(5)
		for _, tab := range r.Tabs() {
			r.look(tab.Name)
			for _, size := range []fyne.Size{{}, {Width: 40, Height: 30}, {Width: 320, Height: 140}, {Width: 730, Height: 320}} {
				for _, s := range []*surface.Surface{r.timeline, r.status, r.ask, r.front} {
					s.Resize(size)
					s.Labels()
				}
			}
			if text(r.front) == "" {
				t.Errorf("%s says nothing about:\n%s", tab.Name, design)
			}
		}
	}
}

func TestAScenarioThatCannotRunSaysWhyAndRecovers(t *testing.T) {
	r := open(t, field)
	const birds, trace = "count: 20, move: {kind: wander, speed: 12}", "trace: {file: missing.csv, columns: {position: [x, y]}}"
	r.edit(birds, trace)
	r.shows(r.front, "cannot run", "missing.csv")
	r.edit(trace, birds)
	r.shows(r.front, "alice has")
}

func TestTheDrawLogHasALineOnlyForWhatIsNew(t *testing.T) {
	r := open(t, field)
	var out strings.Builder
	r.log = &drawLog{out: &out}
	r.seek(7)
	for range 2 {
		r.front.Labels()
		r.timeline.Labels()
	}
	if want := "map: tick 7 of 120 at 20\nfigures: design 1 finished true\n"; out.String() != want {
		t.Errorf("logged %q", out.String())
	}
	r.edit("name: field", "name: other")
	if r.timeline.Labels(); !strings.HasSuffix(out.String(), "figures: design 2 finished true\n") {
		t.Errorf("after an edit, logged %q", out.String())
	}
}

var design = flag.String("design", "../../../examples/designs/open-world.yaml", "the design that the benchmarks draw")

// BenchmarkDraw times one frame of each view, without the graphics driver's share.
func BenchmarkDraw(b *testing.B) {
	r := open(b, *design)
	r.seek(150)
	for _, tab := range r.Tabs() {
		r.look(tab.Name)
		b.Run(tab.Name, func(b *testing.B) {
			for b.Loop() {
				r.front.Labels()
			}
		})
	}
}
