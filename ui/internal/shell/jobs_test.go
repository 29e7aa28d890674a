package shell

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/schema"
	"github.com/repwright/repwright/ui/internal/parts"
)

const game = `# A small game.
format: 1
name: game
client: {team: Team}

enums:
  Team: [red, blue]   # two sides

types:
  Position: {type: vec3, range: [-512, 512], precision: 0.01}

classes:
  Pawn:
    fields:
      position: Position

      # What the others may not know.
      health:   {type: int, range: [0, 100], default: 100}
      team: Team
      order: {type: string, when: "team == client.team && health > 0"}
`

func TestItStartsWithAnExampleRunning(t *testing.T) {
	r := newRig(t)
	r.Start("")
	r.wantSound()
	r.untilMeasured("position")
	r.until("time passes", func() bool { return r.work.Selection.Tick() > 3 })
	if clients := model.Of(r.running).Scenarios[0].Clients; len(clients) < 3 {
		t.Errorf("%d groups of clients", len(clients))
	}
	if r.work.Document().Dirty() {
		t.Error("an example that was not touched would ask to be saved")
	}
}

func TestADesignIsMadeFromNothingAndExported(t *testing.T) {
	t.Chdir(t.TempDir())
	r := newRig(t)
	r.Start("")
	r.pick("New…", "empty")

	r.pick("Add…", "struct")
	r.enter("Loadout")
	r.pick("Add…", "member")
	r.enter("ammo")
	r.fill("Range", "0", "255")

	r.pick("Add…", "class")
	r.enter("Hero")
	r.tap("Add field")
	r.enter("position")
	r.choose("Type", "vec3")
	r.fill("Range", "-100", "100")
	r.fill("Precision", "0.1")
	r.pick("Add…", "field")
	r.enter("loadout")
	r.choose("Type", "Loadout")
	r.choose("Preset", "owner_only")
	r.wantSound()
	r.wantText("      position: {type: vec3, range: [-100, 100], precision: 0.1}\n      loadout: {type: Loadout, when: owner_only}\n")

	if got := r.cell("position", bitsColumn); got != "33" {
		t.Errorf("the position takes %s bits, want 3 x 11", got)
	}
	r.untilMeasured("position") // with no scenario written
	r.untilMeasured("loadout")

	r.menu("Export…")
	r.tap("Export")
	exported, err := schema.Load("untitled.schema.yaml")
	if err != nil {
		t.Fatal(err)
	}
	if exported.Fingerprint() != r.running.Fingerprint() {
		t.Error("the export is not the design that runs")
	}

	r.choose("Preset", "skip_owner")
	r.menu("Export…")
	r.wantWords("1 change since the last export")
}

func TestExportSaysWhatAShippedVersionLoses(t *testing.T) {
	shipped := filepath.Join(t.TempDir(), "v1.yaml")
	if err := os.WriteFile(shipped, []byte("format: 1\nversion: 1\nclasses: {Pawn: {}}"), 0o600); err != nil {
		t.Fatal(err)
	}
	r := opened(t, "format: 1\nversion: 2\noldest_version: 1\nclasses: {Pawn: {fields: {hp: int}}}\n"+
		"scenarios: {s: {clients: [{name: old, schema: '"+shipped+"'}]}}\n")
	r.menu("Export…")
	r.wantWords("Since v1.yaml")
	heads := shown[*parts.Tipped](r)
	heads[slices.IndexFunc(heads, func(h *parts.Tipped) bool { return h.OnTapped != nil })+2].OnTapped()
	r.wantWords("clients of version 1 can play")
}

func TestAConditionIsCompletedAndATypoIsMarked(t *testing.T) {
	r := opened(t, game)
	r.pick("Go to…", "Pawn.health")
	when := input[*parts.Box](r, "When", 0)
	when.Take(r.Window.Canvas())
	r.typeText("net.ow")
	if offered := when.Suggestions(); len(offered) == 0 || !strings.HasSuffix(offered[0].Text, "owner") {
		t.Fatalf("offered %v", offered)
	}
	r.press(fyne.KeyTab)
	r.wantSound()
	r.wantText("default: 100, when: net.owner}")
	good := r.running

	r.typeText(" || helth < 10")
	r.settle()
	if when.Marked() != "helth" || !strings.Contains(r.message("When"), `"health"`) {
		t.Errorf("marked %q, saying %q", when.Marked(), r.message("When"))
	}
	r.wantWords("\nowner\n?\n")
	if !when.Focused() {
		t.Error("the error took the keyboard away")
	}
	if r.running != good || !strings.Contains(r.status.text.Text, "last good design is running") {
		t.Errorf("the last good design is not kept: %q", r.status.text.Text)
	}
	tick := r.work.Selection.Tick()
	r.until("the run goes on", func() bool { return r.work.Selection.Tick() != tick })

	r.fill("When", "net.owner || health < 10")
	r.wantSound()
	if when.Marked() != "" || r.message("When") != "" || r.running == good {
		t.Errorf("after mending it, marked %q, saying %q", when.Marked(), r.message("When"))
	}
	var verdicts []string
	for _, text := range shown[*parts.Text](r) {
		if slices.Contains([]string{"yes", "no", "maybe"}, text.Text) {
			verdicts = append(verdicts, text.Text)
		}
	}
	if want := []string{"yes", "maybe"}; len(verdicts) < 2 || !slices.Equal(verdicts[:2], want) {
		t.Errorf("the owner and the others receive it: %v, want %v", verdicts, want)
	}
}

func TestAnOutsideEditReloadsAndASaveChangesOnlyTheEdit(t *testing.T) {
	windows := "\ufeff" + strings.ReplaceAll(game, "\n", "\r\n")
	r := opened(t, windows)
	r.pick("Go to…", "Pawn.health")

	outside := strings.Replace(windows, "[0, 100]", "[0, 1000]", 1)
	r.writeFile("design.yaml", outside)
	r.until("the file is reloaded", func() bool { return r.cell("health", bitsColumn) == "10" })
	if got := input[*parts.Box](r, "Range", 1).Text; got != "1000" {
		t.Errorf("the form shows %q", got)
	}

	input[*parts.Box](r, "Default", 0).Take(r.Window.Canvas())
	r.typeText("75")
	r.menu("Save") // at once, with the keyboard still in the box
	if got, want := r.readFile("design.yaml"), strings.Replace(outside, "default: 100", "default: 75", 1); got != want {
		t.Errorf("saved\n%q, want\n%q", got, want)
	}
	if strings.Contains(r.Window.Title(), "*") {
		t.Errorf("the title is %q after saving", r.Window.Title())
	}
}
