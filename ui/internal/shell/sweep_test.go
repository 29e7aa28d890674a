package shell

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/repwright/repwright/ui/internal/surface"
)

const orbiting = game + "scenarios:\n  s:\n    duration: 2s\n    clients: [a]\n    objects: [{name: p, class: Pawn, count: 4, move: orbit}]\n"

// tapText clicks the last place where a surface shows a text.
func (r *rig) tapText(s *surface.Surface, text string) {
	r.t.Helper()
	for _, label := range slices.Backward(s.Labels()) {
		if label.Text == text {
			at := label.Rect.Center()
			s.Tapped(&fyne.PointEvent{Position: fyne.NewPos(float32(at.X), float32(at.Y))})
			return
		}
	}
	r.t.Fatalf("no %q among %v", text, s.Labels())
}

func TestASweepIsDrawnAndAClickAppliesAPoint(t *testing.T) {
	r := opened(t, orbiting)
	r.menu("Sweep…")
	r.until("the page is ready", r.sweeper.Vary.Focused)
	if r.sweeper.Vary.Text != "Pawn.rate" {
		t.Errorf("it offers to vary %q", r.sweeper.Vary.Text)
	}
	r.sweeper.Values.Take(r.Window.Canvas())
	r.enter("3, nonsense")
	r.until("it says why not", func() bool { return draws(r.sweeper.Chart, "cannot be nonsense") })

	r.sweeper.Values.Take(r.Window.Canvas())
	r.enter("3, 17")
	r.until("both are measured", func() bool { return r.button("Run") != nil && draws(r.sweeper.Chart, "of Pawn") })
	r.tapText(r.sweeper.Chart, "17")
	r.wantText("rate: 17")
	if r.menu("Undo"); r.text() != orbiting {
		t.Errorf("after Undo:\n%s", r.text())
	}
}
