package views

import (
	"fmt"
	"strings"

	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/ui/internal/chart"
)

// measure is a column of figures in the costs.
type measure struct {
	column chart.Column
	of     func(insight.Figures) (amount float64, known bool)
	text   func(*insight.Row, float64) string
}

func wholeText(_ *insight.Row, v float64) string  { return figure.Plain(v) }
func numberText(_ *insight.Row, v float64) string { return smallText(v) }
func errorText(r *insight.Row, v float64) string  { return r.ErrorText(figure.Number(v)) }

// smallText keeps a tiny amount within a narrow column.
func smallText(v float64) string {
	if v > 0 && v < 0.001 {
		return "<0.001"
	}
	return figure.Number(v)
}

// The measures that are treated specially.
const (
	kbpsMeasure = iota + 4
	shareMeasure
	staleMeasure
	errorMeasure
	roundingMeasure
)

const (
	staleHelp = "How long ago the server last had the state that the client holds, on average"
	errorHelp = "The distance from where the client shows an object to the truth, on average"
)

var measures = []measure{
	{
		chart.Column{Title: "Least", Tip: "The fewest bits that one value took", Width: 44, Spare: 5},
		func(f insight.Figures) (float64, bool) { return float64(f.Least), f.Count > 0 }, wholeText,
	},
	{
		chart.Column{Title: "Most", Tip: "The most bits that one value took", Width: 46, Spare: 4},
		func(f insight.Figures) (float64, bool) { return float64(f.Most), f.Count > 0 }, wholeText,
	},
	{
		chart.Column{Title: "Mean bits", Tip: "The bits that a value took on average", Width: 68, Spare: 1},
		func(f insight.Figures) (float64, bool) { return f.MeanBits(), f.Count > 0 }, numberText,
	},
	{
		chart.Column{Title: "Sent/s", Tip: "Values sent a second, of all objects together", Width: 54, Spare: 3},
		func(f insight.Figures) (float64, bool) { return f.PerSecond, f.Count > 0 }, numberText,
	},
	kbpsMeasure: {
		chart.Column{Title: "kbit/s", Tip: "Bandwidth for one client, lost packets included", Width: 60},
		func(f insight.Figures) (float64, bool) { return f.Kbps, true }, numberText,
	},
	shareMeasure: {
		chart.Column{Title: "Share", Tip: "Of all the bits in that direction", Width: 72, Spare: 2},
		func(f insight.Figures) (float64, bool) { return f.Share, f.Bits > 0 },
		func(_ *insight.Row, v float64) string { return figure.Percent(v) },
	},
	staleMeasure: {
		chart.Column{Title: "Stale", Tip: staleHelp, Width: 56},
		func(f insight.Figures) (float64, bool) {
			return f.Copies.StaleMS.Mean / 1000, f.Copies.StaleMS.Samples > 0
		},
		func(_ *insight.Row, v float64) string { return figure.Duration(v) },
	},
	errorMeasure: {
		chart.Column{Title: "Error", Tip: errorHelp, Width: 56},
		func(f insight.Figures) (float64, bool) { return f.Copies.Error.Mean, f.Copies.Error.Samples > 0 }, numberText,
	},
	roundingMeasure: {
		chart.Column{Title: "Rounding", Tip: "The farthest that quantizing moved a value in the whole run, in its own unit", Width: 76},
		func(f insight.Figures) (float64, bool) { return f.Error.Worst, f.Error.Samples > 0 }, errorText,
	},
	{
		chart.Column{Title: "Mean rounding", Tip: "How far quantizing moved a value on average", Width: 92, Spare: 6},
		func(f insight.Figures) (float64, bool) { return f.Error.Mean(), f.Error.Samples > 0 }, errorText,
	},
}

// unused reports whether a row has no bits only because the run never exercised it.
func unused(r *insight.Row) bool { return r.Unexercised && r.Bits == 0 }

// undecoded reports whether a row is a client's call in an exact replay, which does not take clients' packets apart.
func (v *Views) undecoded(r *insight.Row) bool {
	return v.now.Exact && r.Up && r.Kind == insight.CallEntry
}

// hasNoArguments reports whether a row is a call whose whole cost is its addressing, which is overhead.
func (v *Views) hasNoArguments(r *insight.Row) bool {
	class := v.now.Design.Class(r.Class)
	return r.Kind == insight.CallEntry && class != nil && class.Call(r.Member) != nil && len(class.Call(r.Member).Args.Fields) == 0
}

// overheadHelp says what each kind of overhead is for.
var overheadHelp = map[string]string{
	"Overhead":   "The bits that belong to no field or call",
	"handshake":  "Connecting and saying goodbye",
	"header":     "Each packet's sequence number, acknowledgements and tick. Fewer packets a second cost less.",
	"framing":    "Block kinds and counts, and the numbering of what is split over packets",
	"addressing": "Which object an update or a call is for. Most updates are named by how they differ from the roster, the objects that were being updated before.",
	"masks":      "Which fields are due, and which changed",
	"spawns":     "A new object's id and class",
	"removals":   "Telling the client that an object is gone",
	"reliable":   "Reliable calls. A recording's reader cannot name their bits until a whole message is in.",
	"skipped":    "Updates that the client could not use, after a loss",
	"unread":     "Packets that came late or twice, which the client set aside",
	"captured":   "The packets that the real clients sent, calls included. An exact replay does not take them apart.",
	"padding":    "Filling each packet's last byte",
}

func costTip(costs *insight.Costs, r *insight.Row) string {
	var lines []string
	if r.Kind == insight.OverheadEntry {
		lines = append(lines, overheadHelp[r.Name])
	}
	if r.Unexercised {
		lines = append(lines, "The run never changes this field, or never makes this call, so its cost in a real game is not known.")
	}
	stale, distance := r.Copies.StaleMS, r.Copies.Error
	if stale.Samples > 0 {
		lines = append(lines, fmt.Sprintf("Stale: 99%% within %s, and at worst %s", figure.Duration(stale.P99/1000), figure.Duration(stale.Max/1000)))
	}
	if distance.Samples > 0 {
		lines = append(lines, fmt.Sprintf("Error: 99%% within %s, and at worst %s", figure.Number(distance.P99), figure.Number(distance.Max)))
	}
	if costs.Compared {
		lines = append(lines, r.Path+" in the baseline, and now:")
		for _, m := range measures {
			before, known := m.of(r.Before)
			now, _ := m.of(r.Figures)
			if known {
				lines = append(lines, fmt.Sprintf("%s: %s, now %s", m.column.Title, m.text(r, before), m.text(r, now)))
			}
		}
	}
	return strings.Join(lines, "\n")
}
