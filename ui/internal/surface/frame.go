package surface

import (
	"strings"

	"fyne.io/fyne/v2"

	"github.com/repwright/repwright/ui/internal/look"
	"github.com/repwright/repwright/ui/internal/paint"
)

// BarHeight is the height of a strip of controls or of a heading.
const BarHeight = 24

// Frame is one picture being drawn: a canvas, the theme's colours, and what the pointer is doing.
type Frame struct {
	paint.Canvas
	look.Palette

	// Modifiers is the keys that were held at the last click.
	Modifiers fyne.KeyModifier
	// Focused reports whether the surface has the keyboard.
	Focused bool

	pointer paint.Point
	regions []Region
	labels  []Label
}

// Pointer returns where the pointer is, and whether that is in the visible part of r.
func (f *Frame) Pointer(r paint.Rect) (paint.Point, bool) {
	return f.pointer, r.Intersect(f.Visible()).Contains(f.pointer)
}

// Shifted reports whether Shift was held at the last click, or at the start of the drag in progress.
func (f *Frame) Shifted() bool { return f.Modifiers&fyne.KeyModifierShift != 0 }

// Over reports whether the pointer is in the visible part of r.
func (f *Frame) Over(r paint.Rect) bool {
	_, over := f.Pointer(r)
	return over
}

// Mark makes the visible part of r answer to the pointer.
func (f *Frame) Mark(r paint.Rect, region Region) {
	region.rect = r.Intersect(f.Visible())
	f.regions = append(f.regions, region)
}

// OnTap marks a region that has a tip, which may be empty, and does one thing.
func (f *Frame) OnTap(r paint.Rect, tip string, tap func()) {
	f.Mark(r, Region{Tip: tip, Tap: func(paint.Point) { tap() }})
}

func (f *Frame) find(at paint.Point, takes func(*Region) bool) *Region {
	for i := len(f.regions) - 1; i >= 0; i-- {
		r := &f.regions[i]
		if r.rect.Contains(at) && takes(r) {
			return r
		}
	}
	return nil
}

// Label draws one line of text in r.
func (f *Frame) Label(r paint.Rect, text string, style paint.Style) {
	visible := r.Intersect(f.Visible())
	if text != "" && visible.W > 0 && visible.H > 0 {
		f.Text(r, text, style)
		f.labels = append(f.labels, Label{text, visible})
	}
}

// Word draws text at the left of a line, and takes that much off the line with a gap.
func (f *Frame) Word(line *paint.Rect, text string, font paint.Font, col paint.Color) paint.Rect {
	r := line.CutLeft(f.Width(text, font))
	line.CutLeft(6)
	f.Label(r, text, paint.Style{Font: font, Color: col})
	return r
}

// Paragraph draws wrapped text from the top of area, and takes that much off it. Words between backticks stand out.
func (f *Frame) Paragraph(area *paint.Rect, text string, style paint.Style) paint.Rect {
	lines := f.Wrap(text, style.Font, area.W)
	block := area.CutTop(float64(len(lines)) * paint.LineHeight)
	rest, other := block, style
	other.Color = f.Accent
	for _, line := range lines {
		room := rest.CutTop(paint.LineHeight)
		for {
			run, after, more := strings.Cut(line, "`")
			f.Text(room, run, style)
			if !more {
				break
			}
			room.CutLeft(f.Width(run, style.Font))
			line, style, other = after, other, style
		}
	}
	if f.Visible().H > 0 {
		f.labels = append(f.labels, Label{text, block})
	}
	return block
}

// Notice fills an area that has nothing to show with the reason.
func (f *Frame) Notice(area paint.Rect, text string) {
	text, area = strings.ReplaceAll(text, "`", "'"), area.Inset(max(12, (area.W-420)/2), 0)
	area.CutTop(max(area.H-float64(len(f.Wrap(text, paint.Plain, area.W)))*paint.LineHeight, 0) / 2)
	f.Paragraph(&area, text, paint.Style{Color: f.Muted, Align: paint.Center})
}

// Bar takes a shaded strip off the top of area, and returns the room for its contents.
func (f *Frame) Bar(area *paint.Rect) paint.Rect {
	bar := area.CutTop(BarHeight)
	f.Fill(bar, f.Panel)
	f.Fill(bar.CutBottom(1), f.Rule)
	return bar.Inset(8, 0)
}

// Chip is a button in a bar, which may show that it is on.
type Chip struct {
	Text, Tip string
	On        bool
	Tap       func()
}

// Chips draws buttons from the left of a line, and takes that much off it.
func (f *Frame) Chips(line *paint.Rect, chips ...Chip) {
	for _, chip := range chips {
		r := line.CutLeft(f.chipWidth(chip)).Inset(1, (line.H-18)/2)
		back, ink := f.Grid, f.Ink
		if chip.On {
			back, ink = f.Accent, look.TextOn(f.Accent)
		} else if f.Over(r) {
			back = f.Rule
		}
		f.Rounded(r, 3, back)
		f.Label(r, chip.Text, paint.Style{Font: paint.Small, Color: ink, Align: paint.Center})
		f.OnTap(r, chip.Tip, chip.Tap)
	}
	line.CutLeft(10)
}

// ChipsRight is Chips from the right of the line.
func (f *Frame) ChipsRight(line *paint.Rect, chips ...Chip) {
	width := 0.0
	for _, chip := range chips {
		width += f.chipWidth(chip)
	}
	room := line.CutRight(width)
	line.CutRight(10)
	f.Chips(&room, chips...)
}

func (f *Frame) chipWidth(chip Chip) float64 { return f.Width(chip.Text, paint.Small) + 14 }

// Key draws a legend's entry from the left of a line, and returns its place.
func (f *Frame) Key(line *paint.Rect, text string, symbol func(at paint.Point)) paint.Rect {
	if line.W < f.Width(text, paint.Small)+14 {
		return line.CutLeft(0)
	}
	r := line.CutLeft(14)
	symbol(paint.Point{X: r.X + 5, Y: r.Center().Y})
	r.W += f.Word(line, text, paint.Small, f.Muted).W
	line.CutLeft(5)
	return r
}

// Swatch is Key with a square of colour.
func (f *Frame) Swatch(line *paint.Rect, text string, col paint.Color) paint.Rect {
	return f.Key(line, text, func(at paint.Point) { f.Rounded(paint.Around(at, 4.5), 2, col) })
}

// LineKey is Key with a level line of that thickness.
func (f *Frame) LineKey(line *paint.Rect, text string, thickness float64, col paint.Color) {
	f.Key(line, text, func(at paint.Point) { f.Fill(paint.Around(at, 5).Inset(0, 5-thickness/2), col) })
}
