package views

import (
	"cmp"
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

// This file holds the two lists of the Calls view that answer "why did it miss?".

var shotColumns = []chart.Column{
	{Title: "Tick", Width: 46},
	{Title: "Shooter", Words: true},
	{Title: "Target", Words: true},
	{Title: "Saw", Tip: "How far in the past the shooter was looking", Width: 60},
	{Title: "Rewound", Tip: "How far back the server looked. The class's `history` limits it.", Width: 66},
	{Title: "Apart", Tip: "The distance from where the shooter saw the target to where the server put it", Width: 60},
}

func (v *callsView) drawShots(f *surface.Frame, area paint.Rect, log *insight.CallLog) {
	if len(log.Shots) == 0 {
		f.Notice(area, "The game judged no such shot from "+v.rangeText(log.Range)+".")
		return
	}
	key := func(s *insight.Shot) string { return fmt.Sprint(s.Moment) }
	chosen := slices.IndexFunc(log.Shots, func(s insight.Shot) bool { return s.Tick == v.now.Tick && key(&s) == v.chosen })
	passed, exact := slices.BinarySearchFunc(log.Shots, v.now.Tick, func(s insight.Shot, tick unit.Tick) int { return cmp.Compare(s.Tick, tick) })
	if chosen < 0 && !exact {
		chosen = max(passed-1, 0)
	} else if chosen < 0 {
		chosen = passed
	}
	side := area.CutRight(math.Round(area.W * 0.42))
	f.Fill(side.CutLeft(1), f.Rule)
	v.drawShot(f, side, &log.Shots[chosen])
	v.revealRow(chosen)
	v.table.Draw(f, area, shotColumns, len(log.Shots), func(i int) chart.Row {
		s := &log.Shots[i]
		rewound, apart := chart.Cell{Text: figure.Duration(s.Rewound)}, chart.Cell{Text: "?", Color: f.Muted}
		if s.Seen != nil && s.Judged != nil {
			apart = amountCell(f, s.Seen.Distance(s.Judged), smallText)
		}
		if s.CutShort() {
			rewound.Color, apart.Color = f.Bad, f.Bad
		}
		return chart.Row{
			Cells: []chart.Cell{
				{Text: strconv.Itoa(int(s.Tick)), Color: f.Muted}, {Text: s.Client}, objectCell(f, s.Object, s.Series),
				{Text: figure.Duration(s.Saw)}, rewound, apart,
			},
			Selected: i == chosen, Tip: visitTip, Tap: func() {
				v.chosen = key(s)
				v.visit(s.Moment)
			},
		}
	})
}

// drawShot tells one shot, and draws the target's three places from above.
func (v *callsView) drawShot(f *surface.Frame, area paint.Rect, s *insight.Shot) {
	area = area.Inset(8, 6)
	text := fmt.Sprintf("At tick %d, %s saw %s as it was %s before.", s.Tick, s.Client, s.Object, figure.Duration(s.Saw))
	if s.CutShort() {
		text += fmt.Sprintf(" The server went back only %s, as far as the `history` of %s allows.",
			figure.Duration(s.Rewound), s.Class)
	} else {
		text += " The server went back just as far."
	}
	if s.Seen != nil && s.Judged != nil {
		text += " The two places are " + smallText(s.Seen.Distance(s.Judged)) + " apart."
	} else if s.Judged != nil {
		text += " The server no longer knew where the shooter saw it."
	}
	f.Paragraph(&area, text, paint.Style{Color: f.Ink})
	marks := []struct {
		name  string
		place *insight.Place
		draw  func(paint.Point)
	}{
		{"now", s.Present, func(at paint.Point) { f.Disc(at, 3, f.Muted) }},
		{"seen", s.Seen, func(at paint.Point) { f.Ring(at, 6, 2, f.Accent) }},
		{"judged", s.Judged, func(at paint.Point) { f.Cross(at, 4.5, f.Bad) }},
	}
	legend, origin := area.CutBottom(16), cmp.Or(s.Judged, s.Seen, s.Present)
	if origin == nil {
		return
	}
	reach := 0.1 // the least half-width of the picture, in the game's unit
	for _, m := range marks {
		if m.place != nil {
			reach = max(reach, math.Abs(m.place[0]-origin[0]), math.Abs(m.place[1]-origin[1]))
		}
	}
	picture := area.Inset(0, 4)
	l := lens{picture, insight.Point{X: origin[0], Y: origin[1]}, max(min(picture.W, picture.H)/2-16, 1) / reach}
	f.Clip(picture, func() { drawGrid(f, l, true) })
	for _, m := range marks {
		if m.place != nil {
			m.draw(l.screen(insight.Point{X: m.place[0], Y: m.place[1]}))
			f.Key(&legend, m.name, m.draw)
		}
	}
}

var correctionColumns = []chart.Column{
	{Title: "Tick", Tip: "The server's tick whose state proved the prediction wrong", Width: 46},
	{Title: "Client", Words: true},
	{Title: "Object", Words: true},
	{Title: "Field", Words: true},
	{Title: "Off by", Tip: "How far the prediction was from the server's value, in the field's unit", Width: 150},
}

func (v *callsView) drawCorrections(f *surface.Frame, area paint.Rect, log *insight.CallLog) {
	list := log.Corrections
	if len(list) == 0 {
		f.Notice(area, "No such prediction was corrected from "+v.rangeText(log.Range)+".")
		return
	}
	passed, _ := slices.BinarySearchFunc(list, v.now.Tick+1, func(c insight.Correction, tick unit.Tick) int { return cmp.Compare(c.Tick, tick) })
	v.revealRow(max(passed-1, 0))
	largest := map[string]float64{} // by field, since each has a unit of its own
	for _, c := range list {
		largest[c.Field] = max(largest[c.Field], c.Distance)
	}
	v.table.Draw(f, area, correctionColumns, len(list), func(i int) chart.Row {
		c := list[i]
		return chart.Row{
			Cells: []chart.Cell{
				{Text: strconv.Itoa(int(c.Tick)), Color: f.Muted}, {Text: c.Client}, objectCell(f, c.Object, c.Series), {Text: c.Field},
				{Text: smallText(c.Distance), Bar: c.Distance / largest[c.Field], BarColor: f.Caution},
			},
			Selected: c.Tick == v.now.Tick, Tip: "Click to go to that moment. History then plots the field.", Tap: func() {
				v.selectMember(c.Class, c.Field)
				v.visit(c.Moment)
			},
		}
	})
}
