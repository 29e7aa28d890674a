package views

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/ui/internal/paint"
	"github.com/repwright/repwright/ui/internal/selection"
)

const field = "testdata/field.yaml"

func (r *rig) number(text string) float64 {
	r.Helper()
	v, err := strconv.ParseFloat(strings.TrimRight(text, "%°"), 64)
	if err != nil {
		r.Fatal(err)
	}
	return v
}

func TestCoarseningTheCostliestFieldShowsItsSavingAndItsError(t *testing.T) {
	r := open(t, field)
	r.look("Costs")
	r.click(r.front, "Fields only")
	total := r.find(r.front, "Server to client")
	r.clickAt(r.front, paint.Point{X: 120, Y: total.Rect.Bottom() + 5})
	if got := r.selection.Item(); !slices.Equal(got, selection.Field("Pawn", "position")) {
		t.Fatalf("the top row selects %v", got)
	}
	before, _ := r.Kbps("Pawn", "position")

	r.actions.pin.Do()
	r.edit("precision: 0.001", "precision: 0.1")

	after, _ := r.Kbps("Pawn", "position")
	row := r.row(r.front, r.find(r.front, "Pawn.position"))
	saving, added := row[slices.IndexFunc(row, func(cell string) bool { return strings.HasSuffix(cell, "%") })], row[len(row)-1]
	if got, want := r.number(saving), 100*(after/before-1); want > -30 || got < want-0.06 || got > want+0.06 {
		t.Errorf("the row %q shows a change of %v%%, and the figures make it %v%%", row, got, want)
	}
	// On level ground the error reaches half a step along two axes: 0.0707, less the 0.0007 that it was.
	if got := r.number(added); got < 0.06 || got > 0.0701 {
		t.Errorf("the row %q shows %v more error", row, got)
	}
	r.shows(r.status, "vs baseline: saves", "adds "+added[1:]+" of error to Pawn.position")
}

func TestCuttingTheBudgetAndAddingLossShowsWhoWaits(t *testing.T) {
	r := open(t, field)
	r.look("Priorities")
	r.shows(r.front, "Nothing waits")

	r.seek(20)
	r.slide("Budget", 4)
	r.slide("Loss", 20)
	r.seek(80)

	r.shows(r.status, "of 4 kbit/s", "changed live")
	r.shows(r.front, " waiting", "waits")
	r.shows(r.timeline, "objects wait", "loss")
	r.shows(r.ask, "Over budget", "Long wait")
	waits := r.find(r.front, "Longest waits")
	longest := r.below(r.front, r.below(r.front, waits))
	if !strings.HasPrefix(longest.Text, "bird") {
		t.Fatalf("%s waits longest, though birds have a tenth of the priority", longest.Text)
	}
	r.clickAt(r.front, longest.Rect.Center())
	r.shows(r.ask, longest.Text, "queue", "budget")
	r.shows(r.front, "Priority of "+longest.Text)
	if row := r.row(r.front, r.find(r.front, longest.Text)); !slices.Contains(row, "waits") {
		t.Errorf("at the end of its longest wait, its row in the queue is %q", row)
	} else if wait := r.now.Survey.Waits[0].Seconds; !slices.Contains(row, figure.Duration(wait)) {
		t.Errorf("its row in the queue is %q, and its longest wait is %v s", row, wait)
	} else {
		r.shows(r.ask, fmt.Sprintf("waiting %.0f ticks", 20*wait))
	}
}

func TestGoingBackInTimeTellsWhyAClientLacksAnObjectOrAField(t *testing.T) {
	r := open(t, field)
	r.controls.SetSpeed(64)
	r.seek(110)
	r.actions.play.Do()
	r.settle()
	r.actions.play.Do()
	r.settle()
	if r.now.Playing {
		t.Fatal("it plays on after a pause")
	}
	r.seek(110)
	r.look("Relevance")
	r.click(r.front, "hero")
	r.click(r.front, "bob")
	r.shows(r.ask, "bob has hero")

	r.clickAt(r.timeline, r.pointAt(r.timeline, "3.0 to 3.1 s"))
	r.shows(r.status, "tick 61 of 120")
	r.shows(r.ask, "bob lacks hero", "95", "`within` is 60")
	if row := r.row(r.front, r.find(r.front, "hero")); !slices.Equal(row[len(row)-2:], []string{"its own", "too far"}) {
		t.Errorf("hero's row in the matrix is %q", row)
	}

	r.clickAt(r.timeline, r.pointAt(r.timeline, "1.0 to 1.1 s"))
	r.actions.back.Do()
	r.settle()
	r.click(r.ask, "ammo")
	r.shows(r.status, "tick 20 of 120")
	r.shows(r.ask, "bob lacks hero.ammo", "owner_only", "alice owns", "withheld")
}
