package shell

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/test"

	"github.com/repwright/repwright/preview"
	"github.com/repwright/repwright/schema"
	"github.com/repwright/repwright/ui/internal/parts"
)

const played = game + `scenarios:
  duel:
    duration: 1s
    clients: [a]
    objects: [{name: p, class: Pawn, trace: lap.csv}]
`

const lap = "time,id,health\n0,1,50\n0.5,1,40\n"

func TestATraceThatCannotBeReadIsAProblemUntilItIsMended(t *testing.T) {
	r := opened(t, played)
	r.pick("Go to…", "duel.p")
	for _, broken := range []func(){
		func() {},
		func() { r.writeFile("lap.csv", "\x00\x01") },
	} {
		broken()
		r.until("the box has the problem", func() bool { return strings.Contains(r.message("File"), "lap.csv") })
		if status := r.status.text.Text; !strings.HasPrefix(status, "1 error") || strings.Contains(status, "is running") {
			t.Errorf("the status is %q", status)
		}
		r.writeFile("lap.csv", lap)
		r.until("the problem is gone", func() bool { return r.message("File") == "" })
		tick := r.work.Selection.Tick()
		r.until("it runs", func() bool { return r.work.Selection.Tick() != tick })
	}
}

func TestATraceIsChosenByBrowsing(t *testing.T) {
	r := opened(t, played)
	if err := os.Mkdir(r.path("laps"), 0o700); err != nil {
		t.Fatal(err)
	}
	r.writeFile("laps/best.csv", lap)
	r.pick("Go to…", "duel.p")
	r.useTool("Browse…")
	r.enter("laps")
	r.press(fyne.KeyDown)
	r.press(fyne.KeyReturn)
	r.wantText("trace: ", "laps/best.csv")
}

func (r *rig) useTool(name string) {
	r.t.Helper()
	tools := shown[*parts.Tool](r)
	i := slices.IndexFunc(tools, func(tool *parts.Tool) bool { return tool.Action.Name == name })
	if i < 0 {
		r.t.Fatalf("there is no tool %q", name)
	}
	test.Tap(tools[i])
}

func TestANewEventDoesOnlyWhatTheUserChooses(t *testing.T) {
	r := opened(t, game+"scenarios:\n  s:\n    clients: [a]\n    objects: [{name: p, class: Pawn}]\n")
	r.pick("Go to…", "s.p")
	r.pick("Add…", "event")
	r.enter("2s")
	r.wantSound()
	r.wantText("{at: 2s, object: p, set: {}}")
	r.choose("Acts on", "client")
	if r.wantSound(); strings.Contains(r.text(), "budget") {
		t.Errorf("a budget was planted:\n%s", r.text())
	}
	r.fill("Loss", "5%")
	r.wantSound()
	r.wantText("{at: 2s, client: a, link: {loss: 5%}}")
}

// recorded writes a recording of the game, under a name that does not say what it is.
func (r *rig) recorded() string {
	design, err := schema.Parse("game.yaml", []byte(game+"scenarios: {s: {duration: 1s, clients: [a], objects: [{name: p, class: Pawn}]}}\n"))
	var file bytes.Buffer
	if err == nil {
		_, err = preview.Simulate(r.t.Context(), design, preview.SimOptions{Record: &file})
	}
	if err != nil {
		r.t.Fatal(err)
	}
	r.writeFile("match.yaml", file.String())
	return r.path("match.yaml")
}

func TestAFileOpensAsWhatItHolds(t *testing.T) {
	r := newRig(t)
	r.Start(r.recorded())
	r.wantSound()
	r.wantText("Pawn:")
	r.until("it plays", func() bool { return r.work.Selection.Tick() > 0 })
	if !strings.Contains(r.Window.Title(), "(recording)") || r.dialogs.Busy() {
		t.Errorf("the title is %q, or a dialog is open", r.Window.Title())
	}
	r.writeFile("design", "format: 1\nname: bare\n")
	r.dropped(fyne.Position{}, []fyne.URI{storage.NewFileURI(r.path("design"))})
	r.wantText("name: bare")
}

func TestTuneNamesWhatItTunesAndLeavesTheEditorInUse(t *testing.T) {
	r := opened(t, played)
	r.writeFile("lap.csv", lap)
	r.openAny(r.recorded())
	r.menu("Tune…")
	r.until("it has started", func() bool { return r.tabNames[r.tabs.Chosen()] == tuneTab })
	r.wantWords(`the scenario "duel", not the recording`)
	r.pick("Go to…", "Pawn.health")
	r.fill("Default", "75")
	r.wantText("default: 75")
}

// watchedApp counts the animations that run for ever.
type watchedApp struct {
	fyne.App
	driver watchedDriver
}

func (a watchedApp) Driver() fyne.Driver { return a.driver }

type watchedDriver struct {
	fyne.Driver
	endless map[*fyne.Animation]bool
}

func (d watchedDriver) StartAnimation(a *fyne.Animation) {
	if a.RepeatCount == fyne.AnimationRepeatForever {
		d.endless[a] = true
	}
}

func (d watchedDriver) StopAnimation(a *fyne.Animation) { delete(d.endless, a) }

func TestNothingAnimatesInAnIdleWindow(t *testing.T) {
	r := opened(t, game)
	driver := watchedDriver{r.app.Driver(), map[*fyne.Animation]bool{}}
	fyne.SetCurrentApp(watchedApp{r.app, driver})
	defer fyne.SetCurrentApp(r.app)
	for _, step := range []func(){
		func() { r.menu("Command Palette…") },
		func() { r.press(fyne.KeyEscape) },
		func() { r.menu("Rename") },
		func() { r.typeText("Hero") },
	} {
		if step(); len(driver.endless) > 0 {
			t.Fatal("an animation keeps the window repainting")
		}
	}
}

func TestAFolderThatIsMadeAgainIsStillWatched(t *testing.T) {
	r := opened(t, game)
	if err := os.RemoveAll(r.dir); err != nil {
		t.Fatal(err)
	}
	r.until("the file is missed", r.work.Document().Dirty)
	if err := os.MkdirAll(r.dir, 0o700); err != nil {
		t.Fatal(err)
	}
	r.writeFile("design.yaml", strings.Replace(game, "name: game", "name: again", 1))
	r.until("it is reloaded", func() bool { return strings.Contains(r.text(), "name: again") })
}
