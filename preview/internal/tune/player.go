package tune

import (
	"context"
	"errors"

	"github.com/repwright/repwright/internal/codec/wire1"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/text/yamledit"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/schema"
)

// budgets says whether a run keeps to its clients' budgets.
type budgets bool

const (
	budgeted  budgets = true
	unlimited budgets = false

	ample unit.BitRate = 1e9
)

// player plays versions of one design. After its first error, every run gives zeros.
type player struct {
	name    string
	options Options
	played  map[take]outcome
	err     error

	runs, expected int // for progress
}

type take struct {
	text    string
	budgets budgets
}

// outcome is what a run sent, settling left out.
type outcome struct {
	bytes   int64        // to all clients
	busiest int          // the index of the client that got most
	rate    unit.BitRate // its mean
}

// watcher attaches to a run before it starts, and returns what to call after each tick, or nil.
type watcher func(run *loopback.Run) (afterTick func())

// expect adds to the runs that progress is out of.
func (p *player) expect(runs int) { p.expected = max(p.expected, p.runs) + runs }

// play returns the outcome of a version, playing it only the first time.
func (p *player) play(ctx context.Context, file *yamledit.File, b budgets) outcome {
	if known, ok := p.played[take{file.Text(), b}]; ok {
		return known
	}
	return p.watch(ctx, file, b, nil)
}

// survey plays a version with its budgets lifted, and returns what each number's changes would cost.
func (p *player) survey(ctx context.Context, file *yamledit.File) (fits []*wire1.Fit) {
	p.watch(ctx, file, unlimited, func(run *loopback.Run) func() {
		_, server := stage.Of(run).Server()
		fits = server.(wire1.Surveyor).Survey()
		return nil
	})
	return fits
}

func (p *player) watch(ctx context.Context, file *yamledit.File, b budgets, watch watcher) (o outcome) {
	if p.err == nil {
		o, p.err = p.run(ctx, file.Text(), b, watch)
		p.played[take{file.Text(), b}] = o
		p.runs++
	}
	return o
}

func (p *player) run(ctx context.Context, text string, b budgets, watch watcher) (outcome, error) {
	s, err := schema.Parse(p.name, []byte(text))
	if err != nil {
		return outcome{}, err
	}
	run, err := loopback.Start(s, p.options.Run)
	if err != nil {
		return outcome{}, err
	}
	defer run.Close()
	var afterTick func()
	if watch != nil {
		afterTick = watch(run)
	}
	st, ticks := stage.Of(run), int(run.Ticks())
	for ctx.Err() == nil && run.NextTick() < run.Ticks() {
		for _, c := range st.Clients() {
			if b == unlimited && c.Budget != ample { // an event may have set it again
				st.SetBudget(c, ample)
			}
		}
		if !run.Step() {
			break
		}
		if afterTick != nil {
			afterTick()
		}
		if p.options.Progress != nil {
			p.options.Progress(p.runs*ticks+int(run.NextTick()), max(p.expected, p.runs+1)*ticks)
		}
	}
	return outcomeOf(run.Traffic(), float64(ticks)/float64(s.TickRate())), errors.Join(ctx.Err(), run.Err())
}

func outcomeOf(traffic []loopback.Traffic, seconds float64) (o outcome) {
	for i, client := range traffic {
		o.bytes += client.BytesDown
		if client.BytesDown > 0 && client.BytesDown >= traffic[o.busiest].BytesDown {
			o.busiest, o.rate = i, unit.BitRate(8*float64(client.BytesDown)/seconds)
		}
	}
	return o
}
