package views

import (
	"cmp"
	"fmt"

	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/ui/internal/paint"
	"github.com/repwright/repwright/ui/internal/surface"
)

const converges = "converges"

func (v *Views) drawStatus(f *surface.Frame) {
	f.Fill(f.Bounds(), f.Strip)
	line, now := f.Bounds().Inset(8, 0), v.now
	item := func(text string, col paint.Color, tip string, tap func()) {
		f.OnTap(f.Word(&line, text, paint.Plain, col), tip, tap)
		line.CutLeft(12)
	}
	if now.Problem != "" {
		item("The scenario cannot run", f.Bad, now.Problem, func() { v.showTab(insight.WorldView) })
	}
	if !v.running() {
		return
	}
	clock := fmt.Sprintf("tick %d of %d", now.Tick, now.Ticks)
	f.Label(line.CutLeft(f.Width(fmt.Sprintf("tick %d of %[1]d", now.Ticks), paint.Plain)+18), clock, paint.Style{Color: f.Ink})
	client := v.client()
	if client.Name != "" {
		usage := line.CutLeft(f.Width(client.Name+": 0000 of 0000 kbit/s", paint.Plain) + 60)
		f.OnTap(usage, "What the server sent this client in the last second, against its budget", v.actions.network.Do)
		drawUsage(f, usage.CutLeft(40).Inset(0, 8), client)
		usage.CutLeft(6)
		f.Word(&usage, client.Name+": "+usageText(client), paint.Plain, f.Ink)
	}
	if v.report != nil {
		item(fmt.Sprintf("making the report: %d%%", v.report.percent), f.Muted, "Every client is being measured.", func() {})
		f.Chips(&line, surface.Chip{Text: "Cancel", Tap: v.report.cancel})
	}
	if now.Notice != "" {
		item(now.Notice, f.Caution, now.Notice, func() {})
	}
	text, col, tip := v.progress(f)
	if text != converges || now.Baseline == nil { // the comparison needs the room more
		item(text, col, tip, func() {})
	}
	if now.Playback != "" {
		v.drawPlayback(f, &line, item)
	}
	if now.Changes > 0 {
		item("changed live", f.Caution, "The run differs from the file. Undo that under Network.", v.actions.network.Do)
	}
	if now.UDP {
		item("UDP", f.Muted, v.actions.udp.Help, v.actions.network.Do)
	}
	if now.Lagging {
		item("slower than "+speedText(now.Speed), f.Caution, "This machine cannot play the scenario at that speed.", func() {})
	}
	costs := now.Overall
	if costs != nil && costs.Compared {
		item("vs "+cmp.Or(now.BaselineName, "baseline")+": "+costs.Comparison(), comparisonColor(f, costs),
			"Against the pinned baseline, with the same seed and over the same time, this "+costs.Comparison()+".", func() { v.showTab(insight.CostsView) })
	}
}

// drawPlayback says how a capture is played, and offers a way to a far part of it.
func (v *Views) drawPlayback(f *surface.Frame, line *paint.Rect, item func(text string, col paint.Color, tip string, tap func())) {
	now := v.now
	if now.Exact {
		item("exact replay", f.Good, now.Playback, func() {})
	} else {
		item("simulating", f.Muted, now.Playback, func() {})
	}
	if now.Seeking && now.Progress > 0 {
		f.Chips(line, surface.Chip{
			Text: "Skip there", Tip: "Play the capture from the cursor on, without what comes before. Its ticks then count from there.",
			Tap: func() { v.skip(true) },
		})
	}
	if now.Skipped > 0 {
		f.Chips(line, surface.Chip{Text: "from " + now.Skipped.String() + "  ×", Tip: "Play the whole capture again", On: true, Tap: func() { v.skip(false) }})
	}
}

func (v *Views) skip(toCursor bool) {
	v.controls.SkipTo(toCursor)
	v.zoomTo(0, v.now.Ticks)
	v.actions.clearRange.Do()
}

// comparisonColor never calls a saving good if the clients pay for it.
func comparisonColor(f *surface.Frame, costs *insight.Costs) paint.Color {
	col := changeColor(f, costs.Down.Kbps, costs.Down.Before.Kbps)
	if col != f.Bad && costs.Worse() {
		return f.Caution
	}
	return col
}

// progress says what the session is busy with, or else how the run ends.
func (v *Views) progress(f *surface.Frame) (text string, col paint.Color, tip string) {
	switch now := v.now; {
	case now.Seeking && now.Progress > 0:
		return fmt.Sprintf("going to the cursor: %.0f%%", 100*now.Progress), f.Muted, "The run has not been measured up to that tick yet."
	case now.Survey == nil:
		return "measuring…", f.Muted, ""
	case now.Full:
		return fmt.Sprintf("measured up to tick %d", now.Survey.Measured), f.Caution,
			"The stored run is full. Move the cursor on, and the oldest part makes room for more."
	case now.Live:
		return "live", f.Good, "The capture is still being written."
	case !now.Survey.Finished:
		return fmt.Sprintf("measuring: %d%%", 100*now.Survey.Measured/max(now.Survey.Ticks, 1)), f.Muted,
			"The whole run is measured ahead of the cursor."
	case now.Recording != "":
		return "recording", f.Muted, now.Recording
	case now.Survey.Converged:
		return converges, f.Good, "Once the scenario ends and the links settle, every client has exactly what is due to it."
	default:
		return "does not converge", f.Bad, "After the scenario ends, some client still lacks what is due to it."
	}
}

func usageText(c insight.Client) string {
	rate := figure.Number(float64(c.Rate) / 1000)
	switch {
	case !c.Present:
		return c.Presence
	case c.Budget == 0:
		return rate + " kbit/s"
	default:
		return rate + " of " + figure.Plain(float64(c.Budget)/1000) + " kbit/s"
	}
}

// drawUsage draws a gauge of how much of its budget a client uses.
func drawUsage(f *surface.Frame, r paint.Rect, c insight.Client) {
	if c.Budget == 0 || !c.Present {
		return
	}
	share, col := min(float64(c.Rate)/float64(c.Budget), 1), f.Accent
	if share >= 0.95 {
		col = f.Bad
	}
	f.Fill(r, f.Rule)
	f.Fill(r.CutLeft(r.W*share), col)
}

// changeColor colours a figure of which less is better.
func changeColor(f *surface.Frame, now, before float64) paint.Color {
	switch {
	case figure.Change(now, before) == "same":
		return f.Muted
	case now < before:
		return f.Good
	default:
		return f.Bad
	}
}
