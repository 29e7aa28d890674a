package page

import (
	"fmt"
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/text/figure"
)

// The plot's size in the chart's own units. The template's viewBox adds the margins.
const width, height = 900, 220

// timeline is the bandwidth chart, laid out.
type timeline struct {
	Bands          []band // from the top one down, each filled to the axis
	Budget         string // a polyline's points; "" when it is off the scale
	Times, Amounts []mark
}

type band struct {
	Name   string
	Series insight.Series
	Points string
}

type mark struct {
	At   string
	Text string
}

func drawTimeline(s *insight.Survey) (t timeline) {
	seconds := insight.Seconds(s.Design, max(s.Measured, 1))
	top, budgetShown := s.Ceiling()
	top *= 1.08
	x := func(at float64) float64 { return at / seconds * width }
	y := func(kbps float64) float64 { return height - min(kbps/top, 1)*height }
	steps := func(amount func(insight.Bucket) float64) string {
		var points strings.Builder
		for _, b := range s.Buckets {
			fmt.Fprintf(&points, "%.1f,%.1f %.1f,%.1[2]f ", x(b.From), y(amount(b)), x(b.To))
		}
		return points.String()
	}
	for _, series := range slices.Backward(s.Series()) {
		outline := steps(func(b insight.Bucket) float64 { return b.Through(series) })
		points := fmt.Sprintf("0,%d %s%d,%[1]d", height, outline, width)
		t.Bands = append(t.Bands, band{insight.SeriesName(s.Design, series), series, points})
	}
	if budgetShown {
		t.Budget = steps(func(b insight.Bucket) float64 { return b.Budget })
	}
	for _, at := range figure.Marks(0, seconds, 12) {
		t.Times = append(t.Times, mark{fmt.Sprintf("%.1f", x(at)), figure.Plain(at) + " s"})
	}
	for _, kbps := range figure.Marks(0, top, 6) {
		t.Amounts = append(t.Amounts, mark{fmt.Sprintf("%.1f", y(kbps)), figure.Short(kbps)})
	}
	return t
}
