package views

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/ui/internal/paint"
)

func TestThePacketsOverviewMovesTheMagnifiedPart(t *testing.T) {
	r := open(t, field)
	r.look("Packets")
	r.seek(60)
	pieces := r.now.Detail.Opened.Pieces
	last := ""
	for _, piece := range pieces {
		last = cmp.Or(piece.Object, last)
	}
	inStrip := func(name string) bool {
		table := r.find(r.front, "At bit")
		for _, l := range r.front.Labels() {
			if l.Text == name && l.Rect.Y < table.Rect.Y {
				return true
			}
		}
		return false
	}
	if !inStrip("header") || inStrip(last) {
		t.Fatalf("the strip does not start at the header:\n%s", text(r.front))
	}
	r.clickAt(r.front, paint.Point{X: 718, Y: r.pointAt(r.front, "The whole packet").Y})
	if inStrip("header") || !inStrip(last) {
		t.Errorf("after a click at the packet's end, the strip does not show %s:\n%s", last, text(r.front))
	}
}

func TestTheQueueChartLeadsToItsTicks(t *testing.T) {
	r := open(t, field)
	r.look("Priorities")
	r.slide("Budget", 4)
	r.seek(30)
	title := r.row(r.front, r.find(r.front, "alice's queue"))
	r.seek(60)
	r.clickAt(r.front, r.pointAt(r.front, "Tick 30: "+title[1]+", "+title[2]))
	r.shows(r.front, "alice's queue at tick 30", "budget spent")
}

func TestALargeMapHasACloseUp(t *testing.T) {
	r := open(t, field)
	if strings.Contains(text(r.front), "Around its view") {
		t.Error("a small map has a close-up")
	}
	r.edit("within: 60", "within: 10")
	r.shows(r.front, "Around its view", "Pawn within 10")
}

func TestTheMapMarksWhatLingers(t *testing.T) {
	r := open(t, field)
	r.edit("within: 60", "within: 60, linger: 1s")
	lingers := func() bool {
		return slices.ContainsFunc(r.now.World.Panes[0].Copies, func(c insight.Copy) bool { return c.Name == "scout" && c.Lingers })
	}
	if r.seek(39); lingers() {
		t.Error("scout lingers while it is near")
	}
	if r.seek(45); !lingers() {
		t.Error("scout does not linger after it jumps away")
	}
}

func TestAMatrixOfManyClientsHasPagesAndASum(t *testing.T) {
	r := open(t, field)
	r.edit("{name: bob, view", "{name: fan, count: 9, view: hero}\n      - {name: bob, view")
	r.look("Relevance")
	r.seek(50)
	r.shows(r.front, "Clients 1 to 4 of 11")
	r.click(r.front, "Previous")
	if row := r.row(r.front, r.find(r.front, "hero")); !slices.Equal(row[len(row)-5:], []string{"hero", "10", "its own", "its own", "too far"}) {
		t.Errorf("on the last page, hero's row is %q", row)
	}
}

func TestABaseClassCostsWhatItsHeirsDo(t *testing.T) {
	r := open(t, field)
	r.edit("  Pawn:\n", "  Base: {fields: {mood: int}}\n  Pawn:\n    extends: Base\n")
	r.edit("  Bird:\n", "  Bird:\n    extends: Base\n")
	r.edit("speed: 12}", `speed: 12}, drive: {mood: "rand(0, 9)"}`)
	pawns, _ := r.Kbps("Pawn", "mood")
	birds, _ := r.Kbps("Bird", "mood")
	if all, ok := r.Kbps("Base", "mood"); !ok || birds == 0 || !math.IsNaN(pawns) || all != birds {
		t.Errorf("Base.mood costs %v, and its heirs' cost %v and %v", all, pawns, birds)
	}
}

func TestTheNetworkIsWorkedFromTheKeyboard(t *testing.T) {
	r := open(t, field)
	r.actions.network.Do()
	canvas := r.options.Window.Canvas()
	canvas.Focused().TypedKey(&fyne.KeyEvent{Name: fyne.KeyLeft})
	r.settle()
	r.shows(r.status, "of 512 kbit/s")
	test.Tap(r.toolbar.network.udp)
	r.settle()
	r.shows(r.status, "UDP", "converges")
	if canvas.Focused().TypedKey(&fyne.KeyEvent{Name: fyne.KeyEscape}); canvas.Overlays().Top() != nil {
		t.Error("Escape leaves the pop-up open")
	}
}
