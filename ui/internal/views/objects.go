package views

import (
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/ui/internal/chart"
	"github.com/repwright/repwright/ui/internal/paint"
	"github.com/repwright/repwright/ui/internal/surface"
)

var objectColumns = []chart.Column{
	{Title: "Object", Words: true},
	{Title: "Class", Words: true},
	{Title: "Packets", Tip: "How many packets it was in", Width: 70},
	{Title: "Mean bits", Tip: "In one packet, with its addressing, its masks and its calls", Width: 74},
	{Title: "kbit/s", Tip: "Bandwidth for one client, lost packets included", Width: 64},
	{Title: "Share", Tip: "Of all the bits to the client", Width: 90},
}

// drawObjects lists the objects that cost the most.
func (v *costsView) drawObjects(f *surface.Frame, area paint.Rect, s *insight.Survey, total *insight.Row) {
	if s.Objects == nil {
		f.Notice(area, "Measuring…")
		return
	}
	if len(s.Objects) == 0 {
		f.Notice(area, "No object is sent in this stretch.")
		return
	}
	v.objects.Draw(f, area, objectColumns, len(s.Objects), func(i int) chart.Row {
		o := s.Objects[i]
		share := float64(o.Bits) / float64(max(total.Bits, 1))
		return chart.Row{
			Cells: []chart.Cell{
				objectCell(f, o.Name, o.Class), {Text: insight.SeriesName(s.Design, o.Class), Color: f.Muted},
				{Text: figure.Grouped(o.Updates)}, {Text: figure.Number(float64(o.Bits) / float64(o.Updates))}, {Text: smallText(o.Kbps)},
				{Text: figure.Percent(share), Bar: share, BarColor: f.Series(o.Class)},
			},
			Selected: o.Name == v.focus.Object, Tap: func() { v.selectObject(o.Name) },
		}
	})
}
