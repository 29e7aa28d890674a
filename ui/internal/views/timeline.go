package views

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/ui/internal/chart"
	"github.com/repwright/repwright/ui/internal/paint"
	"github.com/repwright/repwright/ui/internal/surface"
)

// charted returns the surveys to draw: those of the zoomed part once they are ready. The baseline may be nil.
func (v *Views) charted() (survey, baseline *insight.Survey) {
	zoomed, shown := v.now.Zoomed, v.visible().Within(insight.Range{To: v.now.Survey.Measured})
	if zoomed != nil && zoomed.From <= shown.From && zoomed.Measured >= shown.To {
		return zoomed, v.now.ZoomedBaseline
	}
	return v.now.Survey, v.now.Baseline
}

func (v *Views) drawTimeline(f *surface.Frame) {
	if v.now.Survey == nil || !v.running() {
		return
	}
	v.log.figures(v.now.Survey)
	survey, baseline := v.charted()
	top, budgetShown := survey.Ceiling()
	if baseline != nil {
		before, _ := baseline.Ceiling()
		top = max(top, before)
	}
	area := f.Bounds()
	legend := area.CutTop(22).Inset(8, 0)
	f.ChipsRight(&legend, v.timeChips()...)
	v.drawTimelineLegend(f, legend, budgetShown)
	plot := v.plotOver(area, v.visible(), top)
	plot.Amounts(f)
	f.Clip(plot.Rect, func() {
		drawBands(f, plot, survey)
		if baseline != nil {
			drawOutline(f, plot, baseline)
		}
		for _, b := range survey.Buckets {
			x1, x2, y := plot.XOf(b.From), plot.XOf(b.To), plot.YOf(b.Budget)
			if b.Budget > 0 {
				f.Fill(paint.Rect{X: x1, Y: y, W: x2 - x1, H: 1}, f.Paper)
				f.Dashes(x1, x2, y, f.Bad)
			}
		}
	})
	f.Clip(plot.Inset(0, -8), func() { drawTroubles(f, plot, survey) })
	v.markTime(f, area, plot, func(at paint.Point) string { return bucketTip(survey, plot.TimeAt(at.X)) })
	shown := v.visible()
	if v.now.Tick >= shown.From && v.now.Tick <= shown.To {
		plot.Cursor = plot.XOf(v.seconds(v.now.Tick))
	}
	plot.Times(f)
	if v.hasRange() {
		v.drawRange(f, plot)
	}
	if plot.Cursor > 0 {
		v.drawCursor(f, plot)
	}
}

func (v *Views) drawTimelineLegend(f *surface.Frame, line paint.Rect, budgetShown bool) {
	survey := v.now.Survey
	f.Word(&line, "kbit/s to "+cmp.Or(survey.Client, "each client"), paint.Small, f.Ink)
	line.CutLeft(6)
	if budgetShown {
		f.Key(&line, "budget", func(at paint.Point) { f.Dashes(at.X-6, at.X+6, at.Y, f.Bad) })
	}
	if v.now.Baseline != nil {
		f.LineKey(&line, cmp.Or(v.now.BaselineName, "baseline"), 1.5, f.Ink)
	}
	if slices.ContainsFunc(survey.Buckets, func(b insight.Bucket) bool { return b.Starved }) {
		f.LineKey(&line, "objects wait", 3, f.Caution)
	}
	if slices.ContainsFunc(survey.Buckets, func(b insight.Bucket) bool { return b.Lost > 0 }) {
		f.Key(&line, "loss", func(at paint.Point) { f.Fill(paint.Rect{X: at.X, Y: at.Y - 3, W: 1.5, H: 6}, f.Bad) })
	}
	for _, series := range survey.Series() {
		name := insight.SeriesName(survey.Design, series)
		f.OnTap(f.Swatch(&line, name, f.Series(series)), "", func() {
			v.selectMember(name, "")
			v.showTab(insight.CostsView)
		})
	}
}

// columns joins buckets until each is wide enough to see, and calls draw with their edges and a way to average them.
func columns(plot chart.Plot, buckets []insight.Bucket, draw func(x1, x2 float64, mean func(func(insight.Bucket) float64) float64)) {
	if len(buckets) == 0 {
		return
	}
	width := plot.XOf(buckets[0].To) - plot.XOf(buckets[0].From)
	for group := range slices.Chunk(buckets, int(min(max(math.Ceil(2/width), 1), float64(len(buckets))))) {
		draw(plot.XOf(group[0].From), plot.XOf(group[len(group)-1].To), func(of func(insight.Bucket) float64) (mean float64) {
			for _, b := range group {
				mean += of(b) / float64(len(group))
			}
			return mean
		})
	}
}

func drawBands(f *surface.Frame, plot chart.Plot, survey *insight.Survey) {
	used := survey.Series()
	columns(plot, survey.Buckets, func(x1, x2 float64, mean func(func(insight.Bucket) float64) float64) {
		below := 0.0
		for _, series := range used {
			above := below + mean(func(b insight.Bucket) float64 { return b.Of(series) })
			band := (paint.Rect{X: x1, Y: plot.YOf(above), W: x2 - x1, H: plot.YOf(below) - plot.YOf(above)})
			if band.H > 0.2 {
				f.Fill(band, f.Series(series))
			}
			below = above
		}
	})
}

func drawOutline(f *surface.Frame, plot chart.Plot, survey *insight.Survey) {
	var last paint.Point
	columns(plot, survey.Buckets, func(x1, x2 float64, mean func(func(insight.Bucket) float64) float64) {
		at := paint.Point{X: (x1 + x2) / 2, Y: plot.YOf(mean(insight.Bucket.Total))}
		if last.X > 0 {
			f.Line(last, at, 1, f.Ink)
		}
		last = at
	})
}

// drawTroubles marks above the plot the times of waiting and of loss, and the bursts that are too high for it.
func drawTroubles(f *surface.Frame, plot chart.Plot, survey *insight.Survey) {
	for _, b := range survey.Buckets {
		x1, x2 := plot.XOf(b.From), plot.XOf(b.To)
		if b.Starved {
			f.Fill(paint.Rect{X: x1, Y: plot.Y - 2, W: x2 - x1, H: 3}, f.Caution)
		}
		if b.Total() > plot.Top {
			f.Chevron(paint.Point{X: (x1 + x2) / 2, Y: plot.Y - 4}, 90, f.Ink)
		}
		if b.Lost > 0 {
			f.Fill(paint.Rect{X: (x1 + x2) / 2, Y: plot.Y - 7, W: 1, H: 4}, f.Bad)
		}
	}
}

func (v *Views) drawCursor(f *surface.Frame, plot chart.Plot) {
	seconds := insight.Seconds(v.now.Design, v.now.Tick)
	x, text := plot.XOf(seconds), fmt.Sprintf("%.2f s", seconds)
	if !v.hasRange() {
		f.Fill(paint.Rect{X: x, Y: plot.Y, W: plot.Right() - x, H: plot.H}, paint.Fade(f.Paper, 0.35))
	}
	f.Fill(paint.Rect{X: x - 0.5, Y: plot.Y - 4, W: 1.5, H: plot.H + 6}, f.Ink)
	width := f.Width(text, paint.Small) + 10
	handle := paint.Rect{X: min(x-width/2, f.Bounds().W-width), Y: plot.Bottom() + 1, W: width, H: 15}
	f.Rounded(handle, 3, f.Ink)
	f.Label(handle, text, paint.Style{Font: paint.Small, Color: f.Paper, Align: paint.Center})
}

func bucketTip(survey *insight.Survey, seconds float64) string {
	i := sort.Search(len(survey.Buckets), func(i int) bool { return survey.Buckets[i].To >= seconds })
	if i == len(survey.Buckets) {
		return "Not measured yet"
	}
	b := survey.Buckets[i]
	decimals := 1
	if b.To-b.From < 0.099 {
		decimals = 2
	}
	tip := fmt.Sprintf("%.*f to %.*f s: %s kbit/s", decimals, b.From, decimals, b.To, figure.Number(b.Total()))
	if b.Budget > 0 {
		tip += " of " + figure.Number(b.Budget)
	}
	for _, series := range slices.Backward(survey.Series()) {
		kbps := b.Of(series)
		if kbps >= b.Total()/50 && kbps > 0 {
			tip += "\n" + insight.SeriesName(survey.Design, series) + ": " + figure.Number(kbps)
		}
	}
	if b.Lost > 0 {
		tip += "\n" + figure.Count(b.Lost, "packet") + " lost"
	}
	return tip + "\nClick or drag to go there. Hold Shift to select a range, and scroll to zoom."
}
