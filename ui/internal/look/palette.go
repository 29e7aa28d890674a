package look

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/repwright/repwright/internal/inspect/insight"
)

// Palette is the current theme's colours, in the form that images take. All are opaque.
type Palette struct {
	Paper, Panel, Strip, Rule, Grid color.NRGBA // backgrounds and lines
	Ink, Muted, Faint               color.NRGBA // text, from the strongest
	Accent, Selected, Hovered       color.NRGBA
	Good, Caution, Bad              color.NRGBA
}

// Colors returns the palette of the current theme.
func Colors() Palette {
	paper, ink, accent := Color(Canvas), Color(theme.ColorNameForeground), Color(theme.ColorNamePrimary)
	return Palette{
		Paper: paper, Panel: Color(theme.ColorNameBackground), Strip: Color(theme.ColorNameHeaderBackground),
		Grid: Color(Grid), Rule: Mix(paper, ink, 0.18),
		Ink: ink, Muted: Color(Muted), Faint: Mix(paper, ink, 0.36),
		Accent: accent, Selected: Mix(paper, accent, 0.2), Hovered: Mix(paper, ink, 0.07),
		Good: Color(theme.ColorNameSuccess), Caution: Color(theme.ColorNameWarning), Bad: Color(theme.ColorNameError),
	}
}

// Series returns the colour of a class, or of overhead.
func (p *Palette) Series(s insight.Series) color.NRGBA {
	if s == insight.Overhead {
		return p.Faint
	}
	return Series(int(s))
}

// Color returns a colour of the current theme, in the form that images take.
func Color(name fyne.ThemeColorName) color.NRGBA {
	c, _ := color.NRGBAModel.Convert(theme.Color(name)).(color.NRGBA)
	return c
}

// IsDark reports whether the current theme is dark.
func IsDark() bool { return Color(theme.ColorNameBackground).G < 0x80 }

// series follows Okabe and Ito's hues, which stay apart under the common kinds of colour blindness: light,
// then dark. The last two differ from the others in lightness.
var series = [...][2]uint32{
	{0x0072b2ff, 0x3d95d6ff}, // blue
	{0xe69f00ff, 0xe69f00ff}, // orange
	{0x009e73ff, 0x1fb58aff}, // green
	{0xcc79a7ff, 0xd58ab5ff}, // pink
	{0x56b4e9ff, 0x9ad6f7ff}, // sky
	{0xd55e00ff, 0xe0661cff}, // vermilion
	{0xc9bc1cff, 0xf0e442ff}, // yellow
	{0x4b3a8fff, 0x8571d6ff}, // indigo
}

// Series returns the colour of the i-th of several categories, such as classes. The colours repeat after 8.
func Series(i int) color.NRGBA {
	pair := series[uint(i)%uint(len(series))]
	if IsDark() {
		return rgba(pair[1])
	}
	return rgba(pair[0])
}

// ramp runs from blue through grey to yellow, and rises steadily in lightness.
var ramp = [...]uint32{0x2a4a9eff, 0x4f74a8ff, 0x8f949cff, 0xcdb266ff, 0xf5c918ff}

// Ramp returns the colour of an amount in [0, 1], the same in both themes.
func Ramp(amount float64) color.NRGBA {
	if !(amount > 0) {
		return rgba(ramp[0])
	}
	at := min(amount, 1) * float64(len(ramp)-1)
	i := min(int(at), len(ramp)-2)
	return Mix(rgba(ramp[i]), rgba(ramp[i+1]), at-float64(i))
}

// Mix returns the colour that lies the given share of the way from a to b.
func Mix(a, b color.NRGBA, share float64) color.NRGBA {
	mix := func(x, y uint8) uint8 { return uint8(float64(x) + (float64(y)-float64(x))*share + 0.5) }
	return color.NRGBA{R: mix(a.R, b.R), G: mix(a.G, b.G), B: mix(a.B, b.B), A: mix(a.A, b.A)}
}

// TextOn returns black or white, whichever reads better on the given fill.
func TextOn(fill color.NRGBA) color.NRGBA {
	if 299*int(fill.R)+587*int(fill.G)+114*int(fill.B) > 125_000 {
		return rgba(0x101216ff)
	}
	return rgba(0xffffffff)
}
