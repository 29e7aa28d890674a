package surface

import "github.com/repwright/repwright/ui/internal/paint"

// Scroll is the position of content that may be taller than its room.
type Scroll struct{ Offset float64 }

// Show runs draw clipped to area, with the rectangle of the whole content, and adds a scroll bar if needed.
func (s *Scroll) Show(f *Frame, area paint.Rect, height float64, draw func(content paint.Rect)) {
	s.Offset = max(min(s.Offset, height-area.H), 0)
	f.Mark(area, Region{scrolls: s, Scroll: func(_, by paint.Point) { s.Offset -= 2 * by.Y }})
	f.Clip(area, func() { draw(paint.Rect{X: area.X, Y: area.Y - s.Offset, W: area.W, H: height}) })
	if height <= area.H || area.H == 0 {
		return
	}
	track := area.CutRight(8)
	thumb := paint.Rect{X: track.X + 3, W: 4, H: min(max(track.H*track.H/height, 20), track.H/1.1)}
	travel := (height - track.H) / (track.H - thumb.H) // of the content, for each unit that the thumb moves
	thumb.Y = track.Y + s.Offset/travel
	f.Rounded(thumb, 2, f.Faint)
	jump := func(at paint.Point) { s.Offset = (at.Y - track.Y - thumb.H/2) * travel }
	f.Mark(track, Region{scrollBar: true, Tap: jump, Drag: func(at, _ paint.Point) { jump(at) }})
}

// Reveal scrolls just far enough for a stretch of the content to be inside a room of that height.
func (s *Scroll) Reveal(top, height, room float64) {
	s.Offset = min(max(s.Offset, top+height-room), top)
}

// Flow is Show for content whose height is whatever draw cuts off the top of the page that it is given. It calls
// draw twice, the first time only to measure.
func (s *Scroll) Flow(f *Frame, area paint.Rect, draw func(page *paint.Rect)) {
	const endless, margin = 1e6, 8
	page := paint.Rect{W: area.W - 2*margin, H: endless}
	f.Clip(paint.Rect{}, func() { draw(&page) })
	s.Show(f, area, page.Y+margin, func(content paint.Rect) {
		draw(&paint.Rect{X: content.X + margin, Y: content.Y + margin/2, W: page.W, H: endless})
	})
}
