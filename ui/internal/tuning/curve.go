package tuning

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/preview"
	"github.com/repwright/repwright/ui/internal/chart"
	"github.com/repwright/repwright/ui/internal/paint"
	"github.com/repwright/repwright/ui/internal/surface"
)

// measure is a figure of quality that a sweep can draw against bytes.
type measure struct {
	name, tip string
	of        func(preview.Quality) float64
}

var measures = []measure{
	{"Error", "The mean distance from where a client shows an object to where it is", func(q preview.Quality) float64 { return q.Error.Mean }},
	{"p99", "The error that 99% of the samples stay within", func(q preview.Quality) float64 { return q.Error.P99 }},
	{"Stale ms", "How long ago, on average, the server had the state that a client holds", func(q preview.Quality) float64 { return q.StalenessMS.Mean }},
	{"p99", "The staleness that 99% of the samples stay within", func(q preview.Quality) float64 { return q.StalenessMS.P99 }},
}

// firstStaleness is the first of measures that needs no position.
const firstStaleness = 2

// class returns the class whose setting was varied, or "" if the setting is not a class's.
func (s *Sweeper) class() string {
	class, _, _ := strings.Cut(s.varied, ".")
	if _, measured := s.points[0].Quality[class]; !measured {
		return ""
	}
	return class
}

func (s *Sweeper) quality(point preview.SweepPoint) preview.Quality {
	if s.class() == "" {
		return point.Overall
	}
	return point.Quality[s.class()]
}

func (s *Sweeper) draw(f *surface.Frame) {
	area := f.Bounds()
	if len(s.points) == 0 {
		waiting := "Run plays the scenario once for each value, and draws what it costs against how wrong the clients are."
		if s.cancel != nil {
			waiting = "Playing " + s.title + "…"
		}
		f.Notice(area, cmp.Or(s.notice, waiting))
		return
	}
	bar := f.Bar(&area)
	var chips []surface.Chip
	for i, m := range measures {
		text := m.name
		if i%2 == 1 {
			text = measures[i-1].name + " " + text
		}
		chips = append(chips, surface.Chip{Text: text, Tip: m.tip, On: i == s.measure, Tap: func() { s.measure = i }})
	}
	f.Chips(&bar, chips...)
	caption, color := "of "+cmp.Or(s.class(), "all classes")+", in "+s.title+". A click applies a point.", f.Muted
	if s.notice != "" {
		caption, color = s.notice, f.Bad
	}
	f.Label(bar, caption, paint.Style{Font: paint.Small, Color: color})
	side := area.CutRight(min(area.W*0.55, 400))
	f.Fill(side.CutLeft(1), f.Rule)
	s.drawCurve(f, area)
	s.drawTable(f, side)
}

func (s *Sweeper) drawCurve(f *surface.Frame, area paint.Rect) {
	amount := func(point preview.SweepPoint) float64 { return measures[s.measure].of(s.quality(point)) }
	var mostKbps, most float64
	for _, point := range s.points {
		mostKbps, most = max(mostKbps, point.KbpsDown), max(most, amount(point))
	}
	area.CutTop(8) // for the highest point's label
	axis := paint.Style{Font: paint.Small, Color: f.Muted, Align: paint.Center}
	f.Label(area.CutBottom(14), "kbit/s to a client", axis)
	plot := chart.Over(area, 0, mostKbps*1.12, most)
	plot.Amounts(f)
	f.Fill(paint.Rect{X: plot.X, Y: plot.Bottom(), W: plot.W, H: 1}, f.Rule)
	for _, kbps := range figure.Marks(0, plot.To, plot.W/56) {
		f.Text(paint.Rect{X: plot.XOf(kbps) - 28, Y: plot.Bottom() + 2, W: 56, H: 14}, figure.Short(kbps), axis)
	}
	places := make([]paint.Point, len(s.points))
	for i, point := range s.points {
		places[i] = paint.Point{X: plot.XOf(point.KbpsDown), Y: plot.YOf(amount(point))}
		if i > 0 {
			f.Line(places[i-1], places[i], 1.5, paint.Fade(f.Accent, 0.5))
		}
	}
	var labels []paint.Rect
	for i, point := range s.points {
		at, target := places[i], paint.Around(places[i], 8)
		f.Disc(at, 4, f.Accent)
		if point.Value == s.applied || f.Over(target) {
			f.Ring(at, 7.5, 1.5, f.Ink)
		}
		label := paint.Rect{X: at.X + 6, Y: at.Y - 17, W: f.Width(point.Value, paint.Small), H: 13}
		label.X = min(label.X, area.Right()-label.W-2)
		covers := func(other paint.Rect) bool { return other.Intersect(label).W > 0 && other.Intersect(label).H > 0 }
		if !slices.ContainsFunc(labels, covers) { // the table has them all
			labels = append(labels, label)
			f.Label(label, point.Value, paint.Style{Font: paint.Small, Color: f.Ink})
		}
		f.OnTap(target, s.tip(point), func() { s.apply(point) })
	}
}

func (s *Sweeper) tip(point preview.SweepPoint) string {
	return fmt.Sprintf("Set %s to %s.\nThe busiest client gets %s kbit/s, and the server sends %s in all, with headers.",
		s.varied, point.Value, figure.Number(point.MaxKbpsDown), figure.Number(point.EgressKbps))
}

func (s *Sweeper) drawTable(f *surface.Frame, area paint.Rect) {
	columns := []chart.Column{
		{Title: "Value", Code: true},
		{Title: "kbit/s", Tip: "To a client, on average", Width: 50},
		{Title: "On wire", Tip: "The same, with the IP and transport headers", Width: 54, Spare: 1},
	}
	for i, m := range measures {
		columns = append(columns, chart.Column{Title: m.name, Tip: m.tip, Width: 56 - float64(i%2)*8, Spare: i % 2 * 2})
	}
	s.table.Draw(f, area, columns, len(s.points), func(i int) chart.Row {
		point := s.points[i]
		cells := []chart.Cell{{Text: point.Value}, {Text: figure.Number(point.KbpsDown)}, {Text: figure.Number(point.WireKbpsDown)}}
		for i, m := range measures {
			cell := chart.Cell{Text: figure.Number(m.of(s.quality(point)))}
			if i < firstStaleness && s.quality(point).Error.Samples == 0 {
				cell = chart.Cell{Text: "none", Color: f.Muted}
			}
			cells = append(cells, cell)
		}
		return chart.Row{Cells: cells, Selected: point.Value == s.applied, Tip: s.tip(point), Tap: func() { s.apply(point) }}
	})
}
