package views

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/schema"
	"github.com/repwright/repwright/ui/internal/paint"
	"github.com/repwright/repwright/ui/internal/surface"
)

const planted = "testdata/planted.yaml"

// openPlanted shows a capture of the world with the planted problems.
func openPlanted(t *testing.T) *rig {
	t.Helper()
	s, err := schema.Load(planted)
	if err != nil {
		t.Fatal(err)
	}
	var capture bytes.Buffer
	run, err := loopback.Start(s, loopback.Options{Capture: &capture})
	if err == nil {
		err = run.Finish(t.Context())
	}
	path := filepath.Join(t.TempDir(), "planted.capture")
	if err != nil || run.Close() != nil || os.WriteFile(path, capture.Bytes(), 0o600) != nil {
		t.Fatal("the capture cannot be made: ", err)
	}
	r := open(t, field)
	r.OpenCapture(path, false)
	r.SetDesign(s)
	r.seek(0)
	r.shows(r.status, "exact replay")
	r.ask.Resize(fyne.NewSize(320, 1200)) // room for every hint
	return r
}

// lookUp picks an object or a client, as Go to does.
func (r *rig) lookUp(name string) {
	r.Helper()
	found := r.Findings()
	i := slices.IndexFunc(found, func(f Finding) bool { return f.Name == name })
	if i < 0 {
		r.Fatalf("%s cannot be found", name)
	}
	found[i].Show()
	r.settle()
}

func TestHuntingAMissingField(t *testing.T) {
	r := openPlanted(t)
	r.click(r.ask, "Unit.shield changes on the server")
	r.shows(r.ask, "Withheld by its condition", "`owner_only`, and no client owns it")

	r.lookUp("player1")
	r.lookUp("walker1")
	if err := r.GoTo("7s"); err != nil {
		t.Fatal(err)
	}
	r.settle()
	r.shows(r.front, "walker1 for player1", "position, yaw")
	h := r.now.History
	if shield := h.Curves[0]; h.Field != "shield" || slices.Max(shield.Server) == 0 || slices.Max(shield.Client[10:]) != 0 {
		t.Errorf("the plot of %s is %v", h.Field, shield)
	}
	r.actions.previousPacket.Do()
	r.settle()
	r.shows(r.status, "No earlier packet has it.")

	r.click(r.ask, "health")
	r.click(r.front, "‹")
	if r.now.Tick >= 210 || !r.now.Detail.Opened.Holds {
		t.Errorf("the last packet with walker1.health is not open, at tick %d", r.now.Tick)
	}
	r.shows(r.front, "Unit.health")
}

func TestHuntingAStarvedObject(t *testing.T) {
	r := openPlanted(t)
	r.look("Clients")
	r.shows(r.front, "over udp to 5 clients", "Its tick takes", "Median")
	r.click(r.front, "Longest wait")
	r.clickAt(r.front, r.below(r.front, r.find(r.front, "Highest")).Rect.Center())
	r.look("Priorities")
	r.clickAt(r.front, r.below(r.front, r.below(r.front, r.find(r.front, "Longest waits"))).Rect.Center())
	if client, object := r.selection.Client(), r.selection.Object(); client != "mobile" || object != "beacon" {
		t.Fatalf("the longest wait leads to %s for %s", object, client)
	}
	r.shows(r.ask, "Waiting for room in the budget", "the budget of 12 kbit/s")
	r.click(r.ask, "History")
	r.shows(r.front, "beacon for mobile", "waits for room")
}

func TestHuntingADroppedCall(t *testing.T) {
	r := openPlanted(t)
	r.look("Calls")
	r.click(r.front, "All clients")
	r.shows(r.front, "1 dropped", "Reliable calls that have not run yet", "Reply", "accepted: true")
	r.click(r.front, "Only dropped")
	r.click(r.front, "invalid")
	r.shows(r.front, "ship.Order(speed: 17) was dropped: its `validate` is false")
	if r.selection.Client() != "pilot" || r.now.Tick < 120 || r.now.Tick > 130 {
		t.Errorf("it leads to %s at tick %d", r.selection.Client(), r.now.Tick)
	}
	r.actions.clearRange.Do()
	r.selectObject("")
	r.settle()
	r.shows(r.ask, "Unit.Order was dropped 1 time")
}

func TestHuntingABurstOfBytes(t *testing.T) {
	r := openPlanted(t)
	r.look("Costs")
	costliest := func() string {
		labels, total := r.front.Labels(), r.find(r.front, "Server to client")
		labels = labels[slices.Index(labels, total):]
		return labels[slices.IndexFunc(labels, func(l surface.Label) bool { return l.Rect.Y >= total.Rect.Bottom() })].Text
	}
	if costliest() != "Unit" {
		t.Fatalf("over the whole run, %s costs the most", costliest())
	}
	burst := r.pointAt(r.timeline, "6.0 to 6.1 s")
	for range 3 {
		r.timeline.Labels()
		r.timeline.Scrolled(&fyne.ScrollEvent{PointEvent: fyne.PointEvent{Position: position(burst)}, Scrolled: fyne.NewDelta(0, 40)})
		r.settle()
	}
	r.timeline.MouseDown(&desktop.MouseEvent{Modifier: fyne.KeyModifierShift})
	r.drag(r.timeline, r.pointAt(r.timeline, "5.93 to 5.97 s"), r.pointAt(r.timeline, "6.10 to 6.13 s"))
	if costliest() != "Sign" {
		t.Errorf("in the range, %s costs the most:\n%s", costliest(), text(r.front))
	}
	r.click(r.front, "By object")
	r.clickAt(r.front, paint.Point{X: 60, Y: r.find(r.front, "Object").Rect.Bottom() + 9})
	if !strings.HasPrefix(r.selection.Object(), "sign") {
		t.Errorf("the costliest object in the range is %q", r.selection.Object())
	}

	r.actions.clearRange.Do()
	r.selectObject("")
	r.settle()
	r.shows(r.ask, "at 6.0 s", "The largest part is Sign")
	r.click(r.ask, "Burst")
	r.shows(r.timeline, "6 to 6.1 s")
}

func TestASavingShowsItsPriceInStalenessAndError(t *testing.T) {
	r := open(t, field)
	r.look("Costs")
	r.actions.pin.Do()
	r.edit("  Bird:\n", "  Bird:\n    rate: 1\n")
	r.shows(r.status, "saves", "Bird's error", "Bird's staleness")
	row := r.row(r.front, r.find(r.front, "Bird"))
	if changes := slices.DeleteFunc(slices.Clone(row), func(cell string) bool { return !strings.HasPrefix(cell, "+") }); len(changes) != 2 {
		t.Errorf("Bird's row is %q, without a rise in both staleness and error", row)
	}
	r.shows(r.front, "On the wire over udp")
}

func TestWhatARunNeverExercisesSaysSo(t *testing.T) {
	r := open(t, field)
	r.edit("      Fire:", "      Wave: {to: all}\n      Nod: {to: all}\n      Fire:")
	r.edit("      yaw:", "      mood: int\n      yaw:")
	r.edit("    events:\n", "    events:\n      - {at: 1s, object: hero, call: Nod}\n")
	r.look("Costs")
	r.shows(r.front, "no args")
	for _, name := range []string{"mood", "Wave()"} {
		if row := r.row(r.front, r.find(r.front, name)); !slices.Equal(row, []string{name, "unused"}) && !slices.Equal(row, []string{name, "unused", "0"}) {
			t.Errorf("the row of %s is %q", name, row)
		}
	}
}
