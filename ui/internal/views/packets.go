package views

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/ui/internal/chart"
	"github.com/repwright/repwright/ui/internal/paint"
	"github.com/repwright/repwright/ui/internal/surface"
)

// packetsView is the client's recent packets, and one of them taken apart.
type packetsView struct {
	*Views
	table     chart.Table
	packet    insight.PacketID // that the rest is about
	piece     int              // the selected one, from 1
	revealed  int              // the piece that was last scrolled to
	magnifier magnifier
}

func (v *packetsView) draw(f *surface.Frame) {
	area, d := f.Bounds(), v.now.Detail
	v.drawBars(f, area.CutTop(math.Round(min(max(area.H*0.3, 84), 200))), d)
	f.Fill(area.CutTop(1), f.Rule)
	p := d.Opened
	if p == nil {
		f.Notice(area, "No packet in the last few seconds.")
		return
	}
	if p.PacketID != v.packet {
		v.packet, v.piece, v.revealed = p.PacketID, 0, -1
	}
	v.revealSought(p)
	v.drawTitle(f, f.Bar(&area), d)
	v.drawStrip(f, area.CutTop(stripHeight).Inset(8, 3), p)
	v.drawPieces(f, area, p)
}

// drawBars draws a tick's packets on top of each other: upward from the server, downward from the client.
func (v *packetsView) drawBars(f *surface.Frame, area paint.Rect, d *insight.Detail) {
	type lane struct {
		tick unit.Tick
		up   bool
	}
	bytes, most := map[lane]float64{}, map[bool]float64{}
	for _, p := range d.Packets {
		bytes[lane{p.Tick, p.Up}] += float64(len(p.Data))
		most[p.Up] = max(most[p.Up], bytes[lane{p.Tick, p.Up}])
	}
	names := area.CutRight(62)
	whole := recentPlot(area, d, most[false])
	whole.Times(f)
	plot := whole
	var lower paint.Rect
	if v.live() { // a recording has only what arrived
		lower = plot.CutBottom(math.Round(whole.H*0.27)).Inset(0, 1)
		f.Key(&paint.Rect{X: names.X + 6, Y: whole.Bottom() + 2, W: 70, H: 14}, "lost", func(at paint.Point) { f.Cross(at, 3.5, f.Bad) })
	}
	plot.Amounts(f)
	small := paint.Style{Font: paint.Small, Color: f.Muted}
	f.Label(paint.Rect{X: names.X - 8, Y: plot.Center().Y - 14, W: 70, H: 14}, "bytes", small)
	f.Label(paint.Rect{X: names.X - 8, Y: plot.Center().Y - 1, W: 70, H: 14}, "to client", small)
	if most[true] > 0 {
		f.Label(paint.Rect{X: names.X - 8, Y: lower.Center().Y - 7, W: 70, H: 14}, "to server", small)
		small.Align = paint.Right
		f.Label(paint.Rect{X: area.X, Y: lower.Bottom() - 7, W: chart.Gutter - 5, H: 14}, figure.Short(most[true]), small)
	}

	clear(bytes)
	var losses []paint.Point
	for _, p := range d.Packets {
		column, before := tickColumn(whole, d, p.Tick), bytes[lane{p.Tick, p.Up}]
		bytes[lane{p.Tick, p.Up}] += float64(len(p.Data))
		bar := paint.Rect{X: column.X, W: barWidth(column), H: float64(len(p.Data)) / plot.Top * plot.H}
		bar.Y = plot.YOf(before) - bar.H
		reach := paint.Rect{X: column.X, Y: plot.Y, W: column.W, H: bar.Bottom() - plot.Y}
		if p.Up {
			// The small packets to the server get a scale of their own, or they could not be seen.
			bar.Y, bar.H = lower.Y+1+before/most[true]*(lower.H-2), float64(len(p.Data))/most[true]*(lower.H-2)
			reach.Y, reach.H = bar.Y, lower.Bottom()-bar.Y
		}
		v.drawBar(f, bar, reach, p)
		if p.Lost {
			losses = append(losses, bar.Center())
		}
	}
	for _, at := range losses {
		f.Disc(at, 5.5, f.Paper)
		f.Cross(at, 4, f.Bad)
	}
}

// drawBar draws one packet, which a click anywhere in reach opens.
func (v *packetsView) drawBar(f *surface.Frame, bar, reach paint.Rect, p *insight.Packet) {
	opened := v.now.Detail.Opened != nil && v.now.Detail.Opened.Packet == p
	if opened || f.Over(reach) {
		f.Fill(reach.Inset(-1, 0), f.Selected)
	}
	rest := bar
	for _, share := range p.Shares {
		col := f.Series(share.Series)
		if p.Lost {
			col = paint.Fade(col, 0.3)
		}
		f.Fill(rest.CutBottom(bar.H*float64(share.Bits)/float64(8*len(p.Data))), col)
	}
	if p.Index > 0 && !p.Up {
		f.Fill(paint.Rect{X: bar.X, Y: bar.Bottom() - 1, W: bar.W, H: 1}, f.Paper)
	}
	if p.Holds {
		f.Fill(paint.Rect{X: bar.X, Y: reach.Y - 4, W: bar.W, H: 2}, f.Ink)
	}
	if opened {
		f.Outline(bar.Inset(-1, -1), 1, f.Ink)
	}
	f.Mark(reach, surface.Region{
		TipAt: func(paint.Point) string { return v.packetText(p) },
		Tap:   func(paint.Point) { v.hold(p) },
	})
}

// hold pauses, with a packet open.
func (v *packetsView) hold(p *insight.Packet) {
	v.controls.Play(false)
	v.refocus(func(f *insight.Focus) { f.Packet, f.HasPacket = p.PacketID, true })
}

func (v *packetsView) packetText(p *insight.Packet) string {
	to, fate := v.client().Name, ""
	if p.Up {
		to = "the server"
	}
	if p.Lost {
		fate = ", lost"
	} else if v.live() {
		fate = fmt.Sprintf(", arrives at tick %d", p.Arrives)
	}
	return fmt.Sprintf("Tick %d, to %s: %s%s", p.Tick, to, figure.Count(len(p.Data), "byte"), fate)
}

func (v *packetsView) drawTitle(f *surface.Frame, bar paint.Rect, d *insight.Detail) {
	p := d.Opened
	var previous, next *insight.Packet
	passed := false
	for _, other := range d.Packets {
		switch {
		case other == p.Packet:
			passed = true
		case other.Up == p.Up && !passed:
			previous = other
		case other.Up == p.Up && next == nil:
			next = other
		}
	}
	var chips []surface.Chip
	if p.Tick != d.Tick {
		chips = append(chips, surface.Chip{Text: "Go to its tick", Tip: "Move the time cursor there", Tap: func() { v.goTo(p.Tick) }})
	}
	open := func(text string, other *insight.Packet) surface.Chip {
		return surface.Chip{Text: text, Tip: "In the same direction", Tap: func() {
			if other != nil {
				v.hold(other)
			}
		}}
	}
	f.ChipsRight(&bar, append(chips, open("Previous", previous), open("Next", next))...)
	sought := v.sought()
	if sought != "" {
		a := &v.actions
		f.ChipsRight(&bar,
			surface.Chip{Text: "‹", Tip: a.previousPacket.Help + " (" + a.previousPacket.Keys() + ")", Tap: a.previousPacket.Do},
			surface.Chip{Text: "Next with " + sought + " ›", Tip: a.nextPacket.Help + " (" + a.nextPacket.Keys() + ")", Tap: a.nextPacket.Do})
	}
	ink := f.Ink
	if p.Lost {
		ink = f.Bad
	}
	f.Word(&bar, v.packetText(p.Packet), paint.Plain, ink)
}

// sought names the selected object, field or call, or is "".
func (v *packetsView) sought() string {
	why, class := v.now.Detail.Why, v.now.Design.Class(v.focus.Class)
	switch {
	case why == nil || why.Class == nil:
		return v.focus.Member
	case v.focus.Member != "" && class != nil && why.Class.Is(class):
		return why.Object + "." + v.focus.Member
	default:
		return why.Object
	}
}

// revealSought brings the selection into sight when that or the packet changes, unless a span was clicked.
func (v *packetsView) revealSought(p *insight.Opened) {
	i := slices.IndexFunc(p.Pieces, func(piece insight.Piece) bool { return piece.Sought })
	if i >= 0 && i != v.revealed && v.piece == 0 {
		v.revealed = i
		v.table.Reveal(i)
		v.magnifier.aim = float64(p.Pieces[i].Start + 1)
	}
}

// choose selects a span, with its object and its field.
func (v *packetsView) choose(p *insight.Opened, i int) {
	piece := p.Pieces[i]
	v.piece = i + 1
	v.hold(p.Packet)
	v.selectMember(piece.Class, piece.Member)
	if piece.Object != "" {
		v.selectObject(piece.Object)
	}
}

var pieceColumns = []chart.Column{
	{Title: "At bit", Width: 48},
	{Title: "Bits", Width: 44},
	{Title: "Object", Words: true, Width: 92},
	{Title: "Span", Words: true},
	{Title: "Value", Tip: "As the receiver decodes it", Words: true, Share: 1.5},
	{Title: "On the wire", Tip: "The bits themselves, in the order written", Width: 176, Spare: 1},
}

func (v *packetsView) drawPieces(f *surface.Frame, area paint.Rect, p *insight.Opened) {
	v.table.Draw(f, area, pieceColumns, len(p.Pieces), func(i int) chart.Row {
		piece := p.Pieces[i]
		cells := []chart.Cell{
			{Text: strconv.Itoa(int(piece.Start)), Color: f.Muted}, {Text: strconv.Itoa(int(piece.Bits))},
			{Text: piece.Object}, objectCell(f, piece.Name, piece.Series), {Text: piece.Value},
			{Text: p.Digits(piece.Start, min(piece.Bits, 32)), Color: f.Muted},
		}
		if piece.Depth > 0 {
			cells[1].Color, cells[2].Text = f.Muted, ""
			cells[3] = chart.Cell{Text: piece.Name, Color: f.Muted, Lead: func(cell *paint.Rect) { cell.CutLeft(13 + 10*float64(piece.Depth)) }}
		}
		return chart.Row{Cells: cells, Selected: v.piece == i+1 || v.piece == 0 && piece.Sought, Tip: overheadHelp[piece.Name], Tap: func() {
			v.choose(p, i)
			v.magnifier.aim = float64(piece.Start+1) + float64(piece.Bits)/2
		}}
	})
}
