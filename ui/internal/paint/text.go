package paint

import (
	"image"
	"image/draw"
	"math"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// Font is one of the few kinds of text that the views use.
type Font uint8

// The fonts.
const (
	Plain Font = iota
	Bold
	Small
	Figures // monospaced, so that columns of numbers line up
)

// LineHeight is the distance between lines of wrapped text.
const LineHeight = 16

// Align is where text sits in a rectangle that is wider than it.
type Align uint8

// The alignments.
const (
	Left Align = iota
	Center
	Right
)

// Style says how to draw text.
type Style struct {
	Font  Font
	Color Color
	Align Align
}

// Text draws one line, centred in r's height and cut short with an ellipsis to fit its width.
func (c *Canvas) Text(r Rect, text string, s Style) {
	if text == "" || !c.pixels(r).Overlaps(c.clip) {
		return
	}
	f := faceOf(s.Font, c.scale)
	text, width := f.fit(text, r.W*c.scale+0.5)
	x := r.X*c.scale + (r.W*c.scale-width)*float64(s.Align)/2
	y := whole(r.Center().Y*c.scale + f.capHeight/2 + 0.5)
	for _, char := range text {
		g := f.glyph(char)
		c.stamp(g.masks[whole(x*phases)&(phases-1)], image.Pt(whole(x), y), s.Color)
		x += g.advance
	}
}

// Width measures one line.
func (c *Canvas) Width(text string, f Font) float64 {
	return math.Ceil(faceOf(f, c.scale).width(text) / c.scale)
}

// Wrap breaks text into lines of at most that width, at newlines and between words.
func (c *Canvas) Wrap(text string, f Font, width float64) []string {
	var lines []string
	for paragraph := range strings.SplitSeq(text, "\n") {
		line := ""
		for word := range strings.FieldsSeq(paragraph) {
			switch {
			case line == "":
				line = word
			case c.Width(line+" "+word, f) <= width:
				line += " " + word
			default:
				lines, line = append(lines, line), word
			}
		}
		lines = append(lines, line)
	}
	return lines
}

func (c *Canvas) stamp(mask *image.Alpha, at image.Point, col Color) {
	box := mask.Rect.Add(at).Intersect(c.clip)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for i, a := range mask.Pix[mask.PixOffset(box.Min.X-at.X, y-at.Y):][:box.Dx()] {
			if a != 0 {
				c.blend(box.Min.X+i, y, col, uint32(a)*uint32(col.A)/math.MaxUint8)
			}
		}
	}
}

// phases is how many positions within a pixel a glyph is drawn for. It is a power of two.
const phases = 4

type glyph struct {
	advance float64 // pixels
	masks   [phases]*image.Alpha
}

// face is a font at one size, with the glyphs drawn so far.
type face struct {
	source    font.Face
	capHeight float64
	glyphs    map[rune]*glyph
}

type faceKey struct {
	font  Font
	scale int // hundredths
}

// faces belongs to the goroutine that draws the window.
var faces = map[faceKey]*face{}

func faceOf(f Font, scale float64) *face {
	key := faceKey{f, int(math.Round(scale*20)) * 5}
	if faces[key] == nil {
		size := [...]float64{Plain: 12, Bold: 12, Small: 11, Figures: 11}[f] * float64(key.scale) / 100
		file := theme.DefaultTheme().Font(fyne.TextStyle{Bold: f == Bold, Monospace: f == Figures})
		faces[key] = &face{source: open(file.Content(), size), capHeight: 0.72 * size, glyphs: map[rune]*glyph{}}
	}
	return faces[key]
}

// open falls back on a bitmap font, since plain text is better than none.
func open(file []byte, pixels float64) font.Face {
	parsed, err := opentype.Parse(file)
	if err != nil {
		return basicfont.Face7x13
	}
	sized, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: pixels, DPI: 72})
	if err != nil {
		return basicfont.Face7x13
	}
	return sized
}

func (f *face) glyph(char rune) *glyph {
	if g := f.glyphs[char]; g != nil {
		return g
	}
	g := &glyph{}
	for phase := range g.masks {
		box, mask, from, advance, _ := f.source.Glyph(fixed.Point26_6{X: fixed.Int26_6(phase * 64 / phases)}, max(char, ' '))
		g.advance, g.masks[phase] = float64(advance)/64, image.NewAlpha(box)
		if mask != nil {
			draw.Draw(g.masks[phase], box, mask, from, draw.Src)
		}
	}
	f.glyphs[char] = g
	return g
}

func (f *face) width(text string) (pixels float64) {
	for _, char := range text {
		pixels += f.glyph(char).advance
	}
	return pixels
}

// fit returns as much of text as has room, and its width.
func (f *face) fit(text string, room float64) (string, float64) {
	const ellipsis = "…"
	if width := f.width(text); width <= room {
		return text, width
	}
	width := f.width(ellipsis)
	for i, char := range text {
		next := width + f.glyph(char).advance
		if next > room && i > 0 {
			return text[:i] + ellipsis, width
		} else if next > room {
			break
		}
		width = next
	}
	return "", 0
}
