package session

import (
	"math"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/preview/internal/lookup"
	"github.com/repwright/repwright/preview/internal/tracer"
)

// side is the figures of the current job or of the baseline's.
type side struct {
	job      *job
	showings int
	whole    *insight.Survey
	client   int // that whole is for
	stored   insight.Range

	common, spanned, zoomed excerpt
}

// excerpt is the figures of a stretch, with the scan that makes them.
type excerpt struct {
	scan   *lookup.Excerpt
	survey *insight.Survey
	of     *insight.Survey // the whole survey when it was made, whose hints it has
}

// stretch is what to measure.
type stretch struct {
	insight.Range
	everyone bool // list every client, although the figures are the chosen one's
	byObject bool
}

// update takes up a job's latest showing, and reports whether it has had one.
func (d *side) update(j *job, f insight.Focus) bool {
	state := j.state()
	if j != d.job {
		*d = side{job: j}
	}
	if state.showings == 0 || state.run == nil || state.err != nil {
		return false
	}
	run := state.run
	run.Lock()
	defer run.Unlock()
	client := lookup.Everyone
	if !f.AllClients {
		client = lookup.Chosen(run, f.Client)
	}
	if d.whole == nil || d.showings != state.showings || d.client != client {
		d.showings, d.client, d.stored = state.showings, client, insight.Range{From: run.First(), To: run.Next()}
		d.whole = run.Survey(run.Book, clientName(run, client), run.Next())
	}
	return true
}

func clientName(run *tracer.Run, client int) string {
	if client == lookup.Everyone {
		return ""
	}
	return run.Book.Sheets[client].Client()
}

// measure returns the figures of a stretch, or nil while it is still being read.
func (s *Session) measure(d *side, e *excerpt, want stretch) *insight.Survey {
	if want.From == 0 && want.To >= d.stored.To && !want.byObject {
		*e = excerpt{}
		return d.whole
	}
	run, r, client := d.job.state().run, want.Within(d.stored), d.client
	if want.everyone {
		client = lookup.Everyone
	}
	run.Lock()
	defer run.Unlock()
	if e.scan == nil || !e.scan.Covers(run, r) || e.scan.Client != client || e.scan.ByObject != want.byObject {
		*e = excerpt{scan: lookup.NewExcerpt(run, r.From, client, want.byObject)}
	}
	if e.of == d.whole && e.survey.Measured == r.To {
		return e.survey
	}
	if !e.scan.Advance(r.To, s.deadline) {
		s.scanning = true
		return nil
	}
	e.survey, e.of = run.Survey(e.scan.Book(), d.whole.Client, r.To), d.whole
	return e.survey
}

// span returns the stretch that the views measure.
func (s *Session) span() insight.Range {
	second := unit.Tick(s.state.Design.TickRate)
	start := s.state.Tick / second * second
	switch s.focus.Span {
	case insight.UpToCursor:
		return insight.Range{To: start + second}
	case insight.AtCursor:
		return insight.Range{From: start, To: start + second}
	case insight.InRange:
		return s.focus.Range
	default:
		return insight.Range{To: unheld}
	}
}

// rescale returns the same stretch of time in another design's ticks.
func rescale(r insight.Range, from, to *model.Design) insight.Range {
	convert := func(tick unit.Tick) unit.Tick {
		if tick == unheld {
			return tick
		}
		return unit.Tick(math.Round(insight.Seconds(from, tick) * float64(to.TickRate)))
	}
	return insight.Range{From: convert(r.From), To: convert(r.To)}
}

// total brings a snapshot's figures up to date. With a baseline, both sides cover only the time that both have.
func (s *Session) total(next *insight.Snapshot) {
	now, before := &s.now, &s.before
	if !now.update(s.current, s.focus) {
		return
	}
	compared := before.update(s.baseline, s.focus)
	old := *next
	next.Survey, next.Baseline = now.whole, before.whole
	common := insight.Range{To: unheld}
	if compared {
		common.To = min(now.stored.To, rescale(before.stored, before.whole.Design, now.whole.Design).To)
	}
	both := func(ours, theirs *excerpt, want stretch) (a, b *insight.Survey, ready bool) {
		a = s.measure(now, ours, want)
		if !compared {
			return a, nil, a != nil
		}
		want.Range, want.byObject = rescale(want.Range, now.whole.Design, before.whole.Design), false
		b = s.measure(before, theirs, want)
		return a, b, a != nil && b != nil
	}
	a, b, ready := both(&now.common, &before.common, stretch{Range: common})
	if ready {
		next.Overall = s.overall.of(a, b)
	}
	want := stretch{s.span().Within(common), s.focus.View == insight.ClientsView, s.focus.ByObject && s.focus.View == insight.CostsView}
	if s.focus.Span != insight.WholeRun || want.byObject {
		a, b, ready = both(&now.spanned, &before.spanned, want)
	}
	if ready {
		next.Spanned, next.SpannedBaseline, next.Costs = a, b, s.costs.of(a, b)
	}
	next.Zoomed, next.ZoomedBaseline = nil, nil
	if !s.focus.Zoom.Empty() {
		next.Zoomed, next.ZoomedBaseline, ready = both(&now.zoomed, &before.zoomed, stretch{Range: s.focus.Zoom})
		if !ready {
			next.Zoomed, next.ZoomedBaseline = old.Zoomed, old.ZoomedBaseline
		}
	}
}

// costTree keeps the costs of two surveys, so that they are the same pointer while those are.
type costTree struct {
	survey, baseline *insight.Survey
	costs            *insight.Costs
}

func (t *costTree) of(survey, baseline *insight.Survey) *insight.Costs {
	if t.survey != survey || t.baseline != baseline {
		*t = costTree{survey, baseline, survey.Costs(baseline)}
	}
	return t.costs
}
