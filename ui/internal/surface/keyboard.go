package surface

import (
	"cmp"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/repwright/repwright/ui/internal/paint"
	"github.com/repwright/repwright/ui/internal/parts"
)

// The keyboard reaches whatever the pointer can click. Arrows move a cursor from region to region, and scroll where
// there is none further on; Return or Space clicks.

// scrollStep is how far an arrow turns the wheel: about one row of a table. A page is several.
const (
	scrollStep  = 9.5
	stepsInPage = 8
)

var arrows = map[fyne.KeyName]paint.Point{
	fyne.KeyLeft: {X: -1}, fyne.KeyRight: {X: 1}, fyne.KeyUp: {Y: -1}, fyne.KeyDown: {Y: 1},
}

// FocusGained implements fyne.Focusable.
func (s *Surface) FocusGained() {
	s.frame.Focused, s.shift = true, false
	s.Refresh()
}

// FocusLost implements fyne.Focusable.
func (s *Surface) FocusLost() {
	s.frame.Focused, s.cursor = false, paint.Rect{}
	s.MouseOut()
}

// KeyDown implements desktop.Keyable.
func (s *Surface) KeyDown(e *fyne.KeyEvent) { s.shift = s.shift || isShift(e.Name) }

// KeyUp implements desktop.Keyable.
func (s *Surface) KeyUp(e *fyne.KeyEvent) { s.shift = s.shift && !isShift(e.Name) }

func isShift(key fyne.KeyName) bool {
	return key == desktop.KeyShiftLeft || key == desktop.KeyShiftRight
}

// TypedRune implements fyne.Focusable.
func (s *Surface) TypedRune(r rune) {
	if s.OnRune != nil {
		s.OnRune(r)
	}
}

// TypedKey implements fyne.Focusable. A key that the surface has no use for goes on to the window.
func (s *Surface) TypedKey(e *fyne.KeyEvent) {
	var used bool
	if s.OnKey != nil {
		used = s.OnKey(e.Name, s.shift)
	} else {
		used = s.steer(e.Name)
	}
	window := fyne.CurrentApp().Driver().CanvasForObject(s)
	if !used && window != nil && window.OnTypedKey() != nil {
		window.OnTypedKey()(e)
	}
}

func (s *Surface) steer(key fyne.KeyName) (used bool) {
	s.Labels() // keys can come faster than frames
	switch key {
	case fyne.KeyLeft, fyne.KeyRight, fyne.KeyUp, fyne.KeyDown:
		s.move(arrows[key])
	case fyne.KeyPageDown:
		s.scroll(stepsInPage)
	case fyne.KeyPageUp:
		s.scroll(-stepsInPage)
	case fyne.KeyReturn, fyne.KeyEnter, fyne.KeySpace:
		r := s.underCursor()
		if r != nil {
			parts.HideTip(s)
			r.Tap(r.rect.Center())
		}
	default:
		return false
	}
	s.Refresh()
	return true
}

// underCursor returns the region that the cursor is on, or nil. It may have moved a little since the last frame.
func (s *Surface) underCursor() *Region {
	if s.cursor.W == 0 {
		return nil
	}
	same := s.frame.find(s.cursor.Center(), func(r *Region) bool { return r.Tap != nil && r.rect == s.cursor })
	return cmp.Or(same, s.frame.find(s.cursor.Center(), func(r *Region) bool { return r.Tap != nil }))
}

// move takes the cursor to the nearest region in a direction. With no cursor yet, it takes the first region.
func (s *Surface) move(direction paint.Point) {
	next, found := s.nearest(direction)
	if direction.Y != 0 && s.cursor.W > 0 && s.leavesScrolling(next, found) && s.scroll(direction.Y) {
		return
	}
	if found {
		s.cursor, s.frame.pointer = next, next.Center()
		parts.ShowTipAt(s, s.TipAt(next.Center()), fyne.NewPos(float32(next.Center().X), float32(next.Center().Y)))
	}
}

func (s *Surface) nearest(direction paint.Point) (best paint.Rect, found bool) {
	from, least := s.cursor, math.Inf(1)
	for _, r := range s.frame.regions {
		if r.Tap == nil || r.scrollBar || r.rect.W <= 0 || r.rect.H <= 0 {
			continue
		}
		if from.W == 0 {
			return r.rect, true
		}
		to := r.rect
		ahead := (to.Center().X-from.Center().X)*direction.X + (to.Center().Y-from.Center().Y)*direction.Y
		aside := max(0, to.X-from.Right(), from.X-to.Right())
		if direction.X != 0 {
			aside = max(0, to.Y-from.Bottom()+1, from.Y-to.Bottom()+1)
		}
		const asideWeight = 20 // staying in line matters more than going far
		distance := ahead + asideWeight*aside
		if ahead > 1 && distance < least {
			best, found, least = to, true, distance
		}
	}
	return best, found
}

// leavesScrolling reports whether a step would take the cursor out of a part of the frame that scrolls.
func (s *Surface) leavesScrolling(next paint.Rect, found bool) bool {
	around := s.frame.find(s.cursor.Center(), func(r *Region) bool { return r.scrolls != nil })
	return around != nil && (!found || !around.rect.Contains(next.Center()))
}

// scroll turns the wheel downward under the cursor, which also zooms a map. It reports whether content moved.
func (s *Surface) scroll(steps float64) bool {
	at := s.frame.Bounds().Center()
	if s.cursor.W > 0 {
		at = s.cursor.Center()
	}
	r := s.frame.find(at, func(r *Region) bool { return r.Scroll != nil })
	if r == nil {
		return false
	}
	content := cmp.Or(r.scrolls, &Scroll{})
	before := content.Offset
	r.Scroll(at, paint.Point{Y: -steps * scrollStep})
	s.Labels() // which keeps the offset within its bounds
	return content.Offset != before
}

// drawFocus outlines the cursor's region, or else the whole of a surface that has the keyboard.
func (s *Surface) drawFocus() {
	f := &s.frame
	if !f.Focused {
		return
	}
	r := s.underCursor()
	if r != nil {
		f.Outline(r.rect, 1.5, f.Accent)
	} else {
		f.Outline(f.Bounds(), 1, paint.Fade(f.Accent, 0.6))
	}
}
