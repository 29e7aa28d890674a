// Package tune finds cheaper settings for a design.
//
// One run of the real engine counts what each number's changes would cost under every predictor and code. That
// only nominates: each proposal is then made to the design's text alone, and played again, and what that run
// sends is its saving.
package tune

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/yamledit"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/schema"
)

// Options says what to tune for.
type Options struct {
	Run      loopback.Options
	Budget   unit.BitRate // for the busiest client's mean; 0 leaves rates alone
	Progress func(done, total int)
}

// Result is what the tuner found.
type Result struct {
	Before, After int64       // bytes to all clients
	Basis         int64       // the bytes that savings come out of
	Proposals     []*Proposal // the greatest saving first, and advice last
	Notes         []string
	Tuned         *yamledit.File // with every proposal that is not advice
}

// Proposal is one change to a design.
type Proposal struct {
	Target string
	Edits  []Edit
	Remark string // what it costs besides, or why
	Saving int64  // bytes to all clients, with this change alone
	Advice bool   // it is for the user to judge

	regardless bool // it stands even if it saves nothing in this scenario
}

// Edit sets one key of a design.
type Edit struct {
	Path  yamledit.Path
	Value string // as YAML; empty removes the key
}

// Apply makes edits to a copy of a file.
func Apply(file *yamledit.File, edits ...Edit) (*yamledit.File, error) {
	file = file.Clone()
	for _, e := range edits {
		var err error
		switch owner := e.Path[:len(e.Path)-1]; {
		case file.Get(owner) == nil: // setting would declare it anew, with no type
			err = errors.New("the design no longer has this place")
		case e.Value == "":
			err = file.Delete(e.Path)
		default:
			err = file.Set(e.Path, e.Value)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", e.Path, err)
		}
	}
	return file, nil
}

type tuner struct {
	player
	design  *model.Design
	file    *yamledit.File
	targets []*target
	Result
}

// starved is how much more than it sent a run must want to send, for its budgets to count as what limits it.
const starved = 1.05

// Run tunes a design. name is its path, and text its decoded contents.
func Run(ctx context.Context, name, text string, o Options) (*Result, error) {
	s, err := schema.Parse(name, []byte(text))
	if err != nil {
		return nil, err
	}
	t := &tuner{player: player{name: name, options: o, played: map[take]outcome{}}, design: model.Of(s), file: yamledit.Parse(text)}
	t.targets = targetsOf(t.design)
	if len(t.design.Scenarios) == 0 {
		t.note("The design has no scenario, so it was tuned on made-up motion. Write one that moves as the game does.")
	}
	t.expect(3)
	t.Before = t.play(ctx, t.file, budgeted).bytes

	t.proposePrecisions()
	fits := t.survey(ctx, t.applied())
	t.proposeCodings(fits)
	t.adviseRanges(fits)

	// Where budgets bind, a cheaper coding buys fresher state and not fewer bytes. Lifting them shows the saving.
	measure := budgeted
	if float64(t.play(ctx, t.file, unlimited).bytes) > starved*float64(t.Before) {
		measure = unlimited
		t.note("Budgets limit this scenario, so savings are measured with them lifted. Within them, a saving shows as fresher state.")
	}
	t.Basis = t.play(ctx, t.file, measure).bytes
	t.confirm(ctx, measure)
	if o.Budget > 0 {
		t.proposeRates(ctx, measure)
	}
	t.Tuned = t.applied()
	if t.After = t.play(ctx, t.Tuned, budgeted).bytes; t.err != nil {
		return nil, t.err
	}
	slices.SortStableFunc(t.Proposals, func(a, b *Proposal) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(b.Saving, a.Saving))
	})
	return &t.Result, nil
}

func rank(p *Proposal) int {
	if p.Advice {
		return 1
	}
	return 0
}

func (t *tuner) note(format string, args ...any) {
	t.Notes = append(t.Notes, fmt.Sprintf(format, args...))
}

// propose adds a proposal if the design can take it, and otherwise says why not.
func (t *tuner) propose(p *Proposal) bool {
	file, err := Apply(t.file, p.Edits...)
	if err == nil {
		_, err = schema.Parse(t.name, []byte(file.Text()))
	}
	if err != nil {
		t.note("%s is left as it is, since changing it fails: %v", p.Target, err)
		return false
	}
	t.Proposals = append(t.Proposals, p)
	return true
}

// with returns a file with more edits.
func (t *tuner) with(file *yamledit.File, edits ...Edit) *yamledit.File {
	edited, err := Apply(file, edits...)
	if err != nil {
		t.err = cmp.Or(t.err, err)
		return file
	}
	return edited
}

// applied returns the design with all the proposals so far that are not advice.
func (t *tuner) applied() *yamledit.File {
	file := t.file
	for _, p := range t.Proposals {
		if !p.Advice {
			file = t.with(file, p.Edits...)
		}
	}
	return file
}

// confirm measures each proposal, and drops those that save nothing.
func (t *tuner) confirm(ctx context.Context, measure budgets) {
	t.expect(len(t.Proposals))
	for _, p := range t.Proposals {
		t.weigh(ctx, p, measure)
	}
	t.Proposals = slices.DeleteFunc(t.Proposals, func(p *Proposal) bool { return p.Saving <= 0 && !p.regardless })
}

func (t *tuner) weigh(ctx context.Context, p *Proposal, measure budgets) {
	p.Saving = t.play(ctx, t.file, measure).bytes - t.play(ctx, t.with(t.file, p.Edits...), measure).bytes
}
