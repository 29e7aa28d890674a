package views

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"

	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/schema"
	"github.com/repwright/repwright/ui/internal/look"
	"github.com/repwright/repwright/ui/internal/paint"
	"github.com/repwright/repwright/ui/internal/parts"
	"github.com/repwright/repwright/ui/internal/selection"
	"github.com/repwright/repwright/ui/internal/surface"
)

// rig is the views in a window of the test driver, laid out as in the editor at 1280 x 720. It works them as a
// user does: by the text that they show.
type rig struct {
	testing.TB
	*Views
	selection selection.Selection
	queue     chan func()
	front     *surface.Surface // the visible tab
	saved     map[string]string
	path      string
	source    string
}

// open loads a design, paused at its first tick.
func open(tb testing.TB, path string) *rig {
	tb.Helper()
	test.NewTempApp(tb).Settings().SetTheme(look.Theme(look.Dark))
	source, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	r := &rig{TB: tb, queue: make(chan func(), 8), saved: map[string]string{}, path: path, source: string(source)}
	window := test.NewTempWindow(tb, nil)
	r.Views = New(Options{
		Selection: &r.selection, Window: window, ShowTab: r.turnTo,
		Do:   func(fn func()) { r.queue <- fn },
		Save: func(name string, data []byte) { r.saved[name] = string(data) },
	})
	tb.Cleanup(r.Close)
	room := container.NewWithoutLayout()
	place := func(o fyne.CanvasObject, x, y, width, height float32) {
		parts.Place(o, x, y, width, height)
		room.Add(o)
	}
	for _, t := range r.Tabs() {
		place(t.Content, 0, 30, 730, 320)
	}
	place(r.Toolbar(), 0, 0, 760, 28)
	place(r.Timeline(), 0, 352, 730, 110)
	place(r.Why(), 734, 30, 320, 432)
	place(r.Status(), 0, 464, 1054, 22)
	window.SetPadded(false)
	window.SetContent(parts.NewRoot(room))
	window.Resize(fyne.NewSize(1054, 486))
	r.controls.Play(false)
	r.edit("", "")
	r.turnTo("World")
	r.settle()
	return r
}

// edit replaces a piece of the design, and waits for the figures.
func (r *rig) edit(old, replacement string) {
	r.Helper()
	if !strings.Contains(r.source, old) {
		r.Fatalf("the design has no %q", old)
	}
	r.source = strings.Replace(r.source, old, replacement, 1)
	s, err := schema.Parse(r.path, []byte(r.source))
	if err != nil {
		r.Fatal(err)
	}
	r.SetDesign(s)
	r.settle()
}

// settle waits until the session has done all that it was asked, and the views show it.
func (r *rig) settle() {
	for asked := true; asked; {
		for !r.controls.Idle() || len(r.queue) > 0 || r.now != r.controls.Snapshot() {
			select {
			case fn := <-r.queue:
				fn()
			case <-time.After(time.Millisecond):
			}
		}
		before := r.focus
		if r.front != nil {
			r.front.Labels() // a view may ask for more as it draws
		}
		asked = r.focus != before
	}
}

func (r *rig) turnTo(name string) {
	for _, t := range r.tabs {
		if t.name == name {
			r.front = t.Surface
			t.Show()
		} else {
			t.Hide()
		}
	}
}

func (r *rig) look(name string) {
	r.turnTo(name)
	r.settle()
}

func (r *rig) seek(tick unit.Tick) {
	r.goTo(tick)
	r.settle()
}

// text returns what a panel shows, a line for each label.
func text(s *surface.Surface) string {
	var lines []string
	for _, label := range s.Labels() {
		lines = append(lines, label.Text)
	}
	return strings.Join(lines, "\n")
}

func (r *rig) shows(s *surface.Surface, parts ...string) {
	r.Helper()
	for _, part := range parts {
		if shown := text(s); !strings.Contains(shown, part) {
			r.Fatalf("%q is not shown in:\n%s", part, shown)
		}
	}
}

// find returns the first label that starts with some text.
func (r *rig) find(s *surface.Surface, start string) surface.Label {
	r.Helper()
	labels := s.Labels()
	i := slices.IndexFunc(labels, func(l surface.Label) bool { return strings.HasPrefix(l.Text, start) })
	if i < 0 {
		r.Fatalf("nothing starts with %q in:\n%s", start, text(s))
	}
	return labels[i]
}

// row returns the texts that are level with a label, from it to the right.
func (r *rig) row(s *surface.Surface, of surface.Label) (texts []string) {
	for _, l := range s.Labels() {
		if l.Rect.X >= of.Rect.X && l.Rect.Contains(paint.Point{X: l.Rect.X, Y: of.Rect.Center().Y}) {
			texts = append(texts, l.Text)
		}
	}
	return texts
}

// below returns the first label under a column's title.
func (r *rig) below(s *surface.Surface, title surface.Label) surface.Label {
	r.Helper()
	for _, l := range s.Labels() {
		if l.Rect.Y >= title.Rect.Bottom() && l.Rect.Contains(paint.Point{X: title.Rect.Center().X, Y: l.Rect.Y}) {
			return l
		}
	}
	r.Fatalf("nothing is under %q in:\n%s", title.Text, text(s))
	return surface.Label{}
}

func position(p paint.Point) fyne.Position { return fyne.NewPos(float32(p.X), float32(p.Y)) }

func (r *rig) clickAt(s *surface.Surface, at paint.Point) {
	s.Labels()
	test.TapAt(s, position(at))
	r.settle()
}

func (r *rig) click(s *surface.Surface, start string) {
	r.Helper()
	r.clickAt(s, r.find(s, start).Rect.Center())
}

func (r *rig) drag(s *surface.Surface, from, to paint.Point) {
	s.Labels()
	s.Dragged(&fyne.DragEvent{
		PointEvent: fyne.PointEvent{Position: position(to)}, Dragged: fyne.NewDelta(float32(to.X-from.X), float32(to.Y-from.Y)),
	})
	s.DragEnd()
	r.settle()
}

// pointAt returns the middle of the places on a panel whose tooltip starts with some text.
func (r *rig) pointAt(s *surface.Surface, tip string) paint.Point {
	r.Helper()
	s.Labels()
	var sum paint.Point
	found := 0.0
	for y := 0.0; y < float64(s.Size().Height); y += 3 {
		for x := 0.0; x < float64(s.Size().Width); x += 3 {
			if strings.HasPrefix(s.TipAt(paint.Point{X: x, Y: y}), tip) {
				sum.X, sum.Y, found = sum.X+x, sum.Y+y, found+1
			}
		}
	}
	if found == 0 {
		r.Fatalf("no tooltip starts with %q", tip)
	}
	return paint.Point{X: sum.X / found, Y: sum.Y / found}
}

// slide opens the network pop-up, and moves a slider to one of its stops.
func (r *rig) slide(name string, to float64) {
	test.Tap(r.toolbar.opener)
	i := slices.IndexFunc(dials, func(d dial) bool { return d.name == name })
	r.toolbar.network.sliders[i].SetValue(float64(slices.Index(dials[i].stops, to)))
	r.settle()
	r.toolbar.network.popUp.Hide()
}
