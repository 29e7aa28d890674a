package views

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/ui/internal/chart"
	"github.com/repwright/repwright/ui/internal/paint"
	"github.com/repwright/repwright/ui/internal/surface"
)

// clientMeasure is a column of figures in the list of clients.
type clientMeasure struct {
	column chart.Column
	of     func(*insight.ClientTotal) float64
	text   func(float64) string
}

func groupedText(v float64) string { return figure.Grouped(int64(v)) }

var clientMeasures = []clientMeasure{
	{
		chart.Column{Title: "kbit/s", Tip: "The mean that the engine sends it", Width: 62},
		func(c *insight.ClientTotal) float64 { return c.Kbps }, figure.Number,
	},
	{
		chart.Column{Title: "On the wire", Tip: "The same with the IP, UDP or TCP, and transport headers", Width: 80},
		func(c *insight.ClientTotal) float64 { return c.WireKbps }, figure.Number,
	},
	{
		chart.Column{Title: "Peak", Tip: "Its busiest second, in kbit/s, without those headers", Width: 58},
		func(c *insight.ClientTotal) float64 { return c.Peak }, figure.Number,
	},
	{
		chart.Column{Title: "Budget", Tip: "In kbit/s", Width: 62, Spare: 2},
		func(c *insight.ClientTotal) float64 { return c.Budget }, figure.Plain,
	},
	{
		chart.Column{Title: "Lost", Tip: "The share of the packets to it that were lost", Width: 56, Spare: 1},
		func(c *insight.ClientTotal) float64 { return float64(c.Lost) / float64(max(c.Packets, 1)) }, figure.Percent,
	},
	{
		chart.Column{Title: "Stale", Tip: staleHelp, Width: 62},
		func(c *insight.ClientTotal) float64 { return c.StaleMS.Mean / 1000 }, figure.Duration,
	},
	{
		chart.Column{Title: "Error", Tip: errorHelp, Width: 62},
		func(c *insight.ClientTotal) float64 { return c.Error.Mean }, smallText,
	},
	{
		chart.Column{Title: "Longest wait", Tip: "The longest that an object waited in its queue", Width: 88},
		func(c *insight.ClientTotal) float64 { return c.LongestWait }, figure.Duration,
	},
	{
		chart.Column{Title: "Dropped", Tip: "Its calls, in either direction, that did not run", Width: 66},
		func(c *insight.ClientTotal) float64 { return float64(c.DroppedCalls) }, groupedText,
	},
}

// clientsView is every client's traffic and quality, and what the server spends on all of them.
type clientsView struct {
	*Views
	table    chart.Table
	by       int // the column that sorts the list; 0 is the run's own order
	reversed bool
}

func (v *clientsView) draw(f *surface.Frame) {
	area, s := f.Bounds(), v.now.Spanned
	bar := f.Bar(&area)
	if s == nil {
		f.Notice(area, "Measuring…")
		return
	}
	v.drawServer(f, bar, s)
	clients := slices.Clone(s.Clients)
	if v.by > 0 {
		of := clientMeasures[v.by-1].of
		slices.SortStableFunc(clients, func(a, b insight.ClientTotal) int { return cmp.Compare(of(&b), of(&a)) })
	}
	if v.reversed {
		slices.Reverse(clients)
	}
	var summary []chart.Row
	if len(clients) > 2 {
		summary = percentileRows(f, clients)
	}
	v.table.Draw(f, area, v.columns(), len(summary)+len(clients), func(i int) chart.Row {
		if i < len(summary) {
			return summary[i]
		}
		c := &clients[i-len(summary)]
		row := chart.Row{Cells: []chart.Cell{{Text: c.Name}}, Selected: c.Name == v.client().Name, Tap: func() { v.selectClient(c.Name) }}
		for _, m := range clientMeasures {
			row.Cells = append(row.Cells, amountCell(f, m.of(c), m.text))
		}
		return row
	})
}

func amountCell(f *surface.Frame, amount float64, text func(float64) string) chart.Cell {
	if amount == 0 {
		return chart.Cell{Text: "0", Color: f.Faint}
	}
	return chart.Cell{Text: text(amount)}
}

func (v *clientsView) drawServer(f *surface.Frame, bar paint.Rect, s *insight.Survey) {
	f.Label(bar, v.rangeText(insight.Range{From: s.From, To: s.Measured}), paint.Style{Font: paint.Small, Color: f.Muted, Align: paint.Right})
	if !v.live() {
		return
	}
	egress := fmt.Sprintf("The server sends %s over %s to %s.", rateText(s.EgressKbps()), s.Transport, figure.Count(len(s.Clients), "client"))
	f.Mark(f.Word(&bar, egress, paint.Small, f.Ink), surface.Region{Tip: "With all headers. The scenario's `transport` chooses which."})
	work, text := v.now.TickMS, "Its tick is timed once the run is measured."
	if work.Samples > 0 {
		text = fmt.Sprintf("Its tick takes %s ms, and %s ms at the 99th percentile.", figure.Number(work.Mean), figure.Number(work.P99))
	}
	f.Mark(f.Word(&bar, text, paint.Small, f.Ink), surface.Region{
		Tip: "The engine's own work on this machine, in the run's first 30 s: played again with no tracing, and with no sockets.",
	})
}

func rateText(kbps float64) string {
	if kbps >= 1000 {
		return figure.Number(kbps/1000) + " Mbit/s"
	}
	return figure.Number(kbps) + " kbit/s"
}

func (v *clientsView) columns() []chart.Column {
	columns := []chart.Column{{Title: "Client", Words: true}}
	for _, m := range clientMeasures {
		columns = append(columns, m.column)
	}
	for i := range columns {
		columns[i].Sort = func() { v.by, v.reversed = i, v.by == i && !v.reversed }
	}
	if v.by > 0 {
		columns[v.by].Sorted = map[bool]float64{false: 270, true: 90}[v.reversed]
	}
	return columns
}

// percentileRows says how each figure is spread over the clients.
func percentileRows(f *surface.Frame, clients []insight.ClientTotal) []chart.Row {
	var rows []chart.Row
	for _, name := range []string{"Median", "90th percentile", "99th percentile", "Highest"} {
		rows = append(rows, chart.Row{Cells: []chart.Cell{{Text: name, Color: f.Muted}}, Shaded: true})
	}
	amounts := make([]float64, len(clients))
	for _, m := range clientMeasures {
		for i := range clients {
			amounts[i] = m.of(&clients[i])
		}
		p := insight.PercentilesOf(amounts)
		for i, amount := range []float64{p.P50, p.P90, p.P99, p.Max} {
			rows[i].Cells = append(rows[i].Cells, amountCell(f, amount, m.text))
		}
	}
	// Among few clients, the high percentiles are the highest.
	switch {
	case len(clients) < 10:
		return slices.Delete(rows, 1, 3)
	case len(clients) < 100:
		return slices.Delete(rows, 2, 3)
	default:
		return rows
	}
}
