package views

import (
	"fmt"
	"math"
	"strings"

	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/ui/internal/look"
	"github.com/repwright/repwright/ui/internal/paint"
	"github.com/repwright/repwright/ui/internal/surface"
)

const (
	stripRow       = 15
	overviewHeight = 15
	stripHeight    = overviewHeight + 3*stripRow + 6
	// legibleBit is how wide a bit is drawn at first, so that most fields have room for their names.
	legibleBit = 5.5
	widestBit  = 30
)

// magnifier is the part of a packet that the strip spells out.
type magnifier struct {
	from  float64 // the bit at the left edge
	scale float64 // the width of a bit; 0 means legibleBit
	aim   float64 // if above 0, the bit to bring into the middle
}

// ruler places bits along a rectangle.
type ruler struct {
	paint.Rect
	from, scale float64
}

func (r ruler) bitAt(x float64) float64 { return r.from + (x-r.X)/r.scale }

// box returns the visible place of some bits on one of the strip's rows.
func (r ruler) box(start, size unit.Bits, row int) paint.Rect {
	b := paint.Rect{X: r.X + (float64(start)-r.from)*r.scale, Y: r.Y + float64(row)*stripRow, W: float64(size) * r.scale, H: stripRow - 1}
	if b.W > 3 {
		b.W--
	}
	return b.Intersect(r.Rect)
}

// over settles the magnifier within a packet of that many bits, and returns its ruler.
func (m *magnifier) over(strip paint.Rect, bits float64) ruler {
	scale := m.scale
	if scale == 0 {
		scale = legibleBit
	}
	scale = max(scale, strip.W/bits, 1e-6)
	if m.aim > 0 {
		m.from, m.aim = m.aim-strip.W/scale/2, 0
	}
	m.from = max(min(m.from, bits-strip.W/scale), 0)
	return ruler{strip, m.from, scale}
}

// drawStrip draws the packet's bits from left to right: all of them in a thin band, and under it the magnified part,
// with a row of objects, a row of spans, and their members.
func (v *packetsView) drawStrip(f *surface.Frame, strip paint.Rect, p *insight.Opened) {
	m, bits := &v.magnifier, float64(8*len(p.Data))
	band := strip.CutTop(overviewHeight)
	near := m.over(strip, bits)
	v.drawOverview(f, ruler{band, 0, band.W / bits}, near, p)
	f.Mark(strip, surface.Region{
		Tip:  "Scroll to zoom, and drag to pan.",
		Drag: func(_, by paint.Point) { m.from -= by.X / near.scale },
		Scroll: func(at, by paint.Point) {
			before := m.over(strip, bits)
			m.scale = min(max(before.scale*math.Exp(by.Y/60), strip.W/bits), widestBit)
			m.from = before.bitAt(at.X) - (at.X-strip.X)/m.scale
		},
	})
	f.Clip(strip, func() {
		v.drawObjects(f, p, near)
		for i, piece := range p.Pieces {
			r := near.box(piece.Start, piece.Bits, 1+piece.Depth)
			if r.W > 0 && r.H > 0 {
				v.drawSpan(f, r, p, i)
			}
		}
	})
}

// drawOverview draws the whole packet, with a frame round the magnified part.
func (v *packetsView) drawOverview(f *surface.Frame, whole, near ruler, p *insight.Opened) {
	visit := func(at paint.Point) {
		bit := whole.bitAt(at.X)
		v.magnifier.aim = max(bit, 1)
		for i, piece := range p.Pieces {
			if piece.Depth == 0 && bit >= float64(piece.Start) {
				v.table.Reveal(i)
			}
		}
	}
	f.Mark(whole.Rect, surface.Region{
		Tip: "The whole packet, from left to right. Click or drag to choose the part that is magnified under it.",
		Tap: visit, Drag: func(at, _ paint.Point) { visit(at) },
	})
	for _, piece := range p.Pieces {
		if piece.Depth == 0 {
			f.Fill(whole.box(piece.Start, piece.Bits, 0).Inset(0, 3), v.spanColor(f, piece))
		}
	}
	width := near.W / near.scale * whole.scale
	if width < whole.W-1 {
		f.Outline(paint.Rect{X: whole.X + near.from*whole.scale - 1, Y: whole.Y, W: width + 2, H: whole.H - 1}, 1.5, f.Ink)
	}
}

// drawObjects draws a block over each run of spans that belong to one object.
func (v *packetsView) drawObjects(f *surface.Frame, p *insight.Opened, near ruler) {
	for i := 0; i < len(p.Pieces); {
		first, end := p.Pieces[i], unit.Bits(0)
		for ; i < len(p.Pieces) && p.Pieces[i].Object == first.Object; i++ {
			end = max(end, p.Pieces[i].Start+p.Pieces[i].Bits)
		}
		r, col := near.box(first.Start, end-first.Start, 0), f.Rule
		if first.Object != "" && r.W > 0 {
			if first.Object == v.focus.Object {
				col = f.Accent
			}
			drawBlock(f, r, col, first.Object)
			f.OnTap(r, first.Object+": "+figure.Count(end-first.Start, "bit"), func() { v.selectObject(first.Object) })
		}
	}
}

// spanColor is that of the span's class, in a shade that tells neighbouring fields apart.
func (v *packetsView) spanColor(f *surface.Frame, piece insight.Piece) paint.Color {
	col := f.Series(piece.Series)
	class := v.now.Detail.Design.Class(piece.Class)
	if class != nil && class.Field(piece.Member) != nil {
		_, shade := math.Modf(float64(class.Field(piece.Member).Index) * math.Phi) // spreads any few indexes apart
		col = look.Mix(col, f.Ink, shade*0.6)
	}
	return col
}

func (v *packetsView) drawSpan(f *surface.Frame, r paint.Rect, p *insight.Opened, i int) {
	piece := p.Pieces[i]
	col, name := v.spanColor(f, piece), piece.Name
	if piece.Depth > 0 {
		col = look.Mix(f.Paper, col, 0.55)
	} else if piece.Member != "" {
		name = piece.Member
	}
	drawBlock(f, r, col, name)
	if v.piece == i+1 {
		f.Outline(r.Inset(-1, -1), 1.5, f.Ink)
	}
	f.Mark(r, surface.Region{
		TipAt: func(paint.Point) string {
			return strings.TrimSpace(fmt.Sprintf("%s %s: %s\n%s", piece.Object, piece.Name, figure.Count(piece.Bits, "bit"), piece.Value))
		},
		Tap: func(paint.Point) {
			v.choose(p, i)
			v.table.Reveal(i)
		},
	})
}

// drawBlock names a block if there is room for a few letters.
func drawBlock(f *surface.Frame, r paint.Rect, col paint.Color, text string) {
	f.Fill(r, col)
	if r.W >= min(f.Width(text, paint.Small), 26) {
		f.Label(r, text, paint.Style{Font: paint.Small, Color: look.TextOn(col), Align: paint.Center})
	}
}
