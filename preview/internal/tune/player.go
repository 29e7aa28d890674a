package tune

import (
	"context"
	"errors"
	"slices"

	"github.com/repwright/repwright/internal/codec/wire2"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/text/yamledit"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/preview/internal/quality"
	"github.com/repwright/repwright/schema"
)

// budgets says whether a run keeps to its clients' budgets.
type budgets bool

const (
	budgeted  budgets = true
	unlimited budgets = false

	ample unit.BitRate = 1e9
)

// depth is how much a run measures. Each includes the one before, and is slower.
type depth uint8

const (
	countBytes  depth = iota
	nameBits          // also the bits of each target and class, and quality
	takeSamples       // also samples of every change, to fit on
)

// player plays versions of one design. After its first error, every run gives zeros.
type player struct {
	name    string
	options Options
	played  map[version]*outcome
	err     error

	runs, expected int // for progress
}

type version struct {
	text    string
	budgets budgets
}

// outcome is what a run sent, settling left out.
type outcome struct {
	depth    depth
	scenario string
	bytes    int64        // to all clients
	busiest  int          // the index of the client that got most
	rate     unit.BitRate // its mean

	half           unit.Tick // where the second half begins
	firstHalfBytes int64

	bits    *bitCount
	quality quality.Totals
	limited bool // a budget made some object wait
	survey  *wire2.Survey
}

// expect adds to the runs that progress is out of.
func (p *player) expect(runs int) { p.expected = max(p.expected, p.runs) + runs }

// play returns the outcome of a version, and plays it only if no earlier run tells as much.
func (p *player) play(ctx context.Context, file *yamledit.File, b budgets, d depth) *outcome {
	v := version{file.Text(), b}
	known := p.played[v]
	if known != nil && known.depth >= d {
		return known
	}
	o := &outcome{depth: d, bits: &bitCount{}}
	if p.err != nil {
		return o
	}
	p.err = p.run(ctx, v, o)
	p.runs++
	p.played[v] = o
	if b == budgeted && d >= nameBits && !o.limited {
		p.played[version{v.text, unlimited}] = o
	}
	return o
}

func (p *player) run(ctx context.Context, v version, o *outcome) error {
	s, err := schema.Parse(p.name, []byte(v.text))
	if err != nil {
		return err
	}
	run, err := loopback.Start(s, p.options.Run)
	if err != nil {
		return err
	}
	defer run.Close()
	st, ticks := stage.Of(run), int(run.Ticks())
	o.half = run.Ticks() / 2
	afterTick, err := o.watch(st)
	if err != nil {
		return err
	}
	for ctx.Err() == nil && run.NextTick() < run.Ticks() {
		for _, c := range st.Clients() {
			if v.budgets == unlimited && c.Budget != ample { // an event may have set it again
				st.SetBudget(c, ample)
			}
		}
		if !run.Step() {
			break
		}
		afterTick(run.NextTick() - 1)
		if run.NextTick() == o.half {
			o.firstHalfBytes = bytesDown(run.Traffic())
		}
		if p.options.Progress != nil {
			p.options.Progress(p.runs*ticks+int(run.NextTick()), max(p.expected, p.runs+1)*ticks)
		}
	}
	o.scenario = st.Scenario().Name
	o.countTraffic(run.Traffic(), float64(ticks)/float64(s.TickRate()))
	return errors.Join(ctx.Err(), run.Err())
}

// watch attaches to a run as much as the outcome's depth needs, and returns what to call after each tick.
func (o *outcome) watch(run stage.Run) (afterTick func(unit.Tick), err error) {
	if o.depth == countBytes {
		return func(unit.Tick) {}, nil
	}
	if o.depth == takeSamples {
		_, server := run.Server()
		o.survey, err = server.(wire2.Surveyor).Survey()
	}
	o.bits, o.quality = countBits(run), quality.NewTotals(run.Design())
	run.Observe(stage.Observer{Queue: func(_ *stage.Client, _ unit.Tick, queue []trace.Queued) {
		o.limited = o.limited || slices.ContainsFunc(queue, func(q trace.Queued) bool { return q.Outcome == trace.OverBudget })
	}})
	tracker := quality.Watch(run)
	return func(tick unit.Tick) { tracker.Sample(tick, o.quality) }, err
}

func bytesDown(traffic []loopback.Traffic) (bytes int64) {
	for _, client := range traffic {
		bytes += client.BytesDown
	}
	return bytes
}

func (o *outcome) countTraffic(traffic []loopback.Traffic, seconds float64) {
	o.bytes = bytesDown(traffic)
	for i, client := range traffic {
		if client.BytesDown > 0 && client.BytesDown >= traffic[o.busiest].BytesDown {
			o.busiest, o.rate = i, unit.BitRate(8*float64(client.BytesDown)/seconds)
		}
	}
}

// ofClass returns the samples of one class, which is matched by its index since each version has its own design.
func (o *outcome) ofClass(class *model.Class) *quality.Samples {
	if o.quality == nil {
		return &quality.Samples{}
	}
	return &o.quality[class.Index]
}
