package paint

import (
	"math"

	"fyne.io/fyne/v2/theme"

	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/ui/internal/look"
)

// Palette is the views' colours under one theme. All are opaque.
type Palette struct {
	Paper, Panel, Strip, Rule, Grid Color // backgrounds and lines
	Ink, Muted, Faint               Color // text, from the strongest
	Accent, Selected, Hovered       Color
	Good, Caution, Bad              Color
}

// Themed returns the palette of the current theme.
func Themed() Palette {
	paper, ink, accent := look.Color(look.Canvas), look.Color(theme.ColorNameForeground), look.Color(theme.ColorNamePrimary)
	return Palette{
		Paper: paper, Panel: look.Color(theme.ColorNameBackground), Strip: look.Color(theme.ColorNameHeaderBackground),
		Grid: look.Mix(paper, ink, 0.09), Rule: look.Mix(paper, ink, 0.18),
		Ink: ink, Muted: look.Mix(paper, ink, 0.68), Faint: look.Mix(paper, ink, 0.36),
		Accent: accent, Selected: look.Mix(paper, accent, 0.2), Hovered: look.Mix(paper, ink, 0.07),
		Good: look.Color(theme.ColorNameSuccess), Caution: look.Color(theme.ColorNameWarning),
		Bad: look.Color(theme.ColorNameError),
	}
}

// Series returns the colour of a class, or of overhead.
func (p *Palette) Series(s insight.Series) Color {
	if s == insight.Overhead {
		return p.Faint
	}
	return look.Series(int(s))
}

// Fade returns col with that opacity.
func Fade(col Color, opacity float64) Color {
	col.A = uint8(opacity * math.MaxUint8)
	return col
}
