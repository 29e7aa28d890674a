// Package tune finds cheaper settings for a design.
//
// One run of the real engine takes samples of every change, to which package fit fits the second wire's codes. That
// only nominates. The proposals are then made to the design's text, which is played again, and each one's saving is
// how many fewer bits its target takes in that run. So the number of runs does not grow with that of proposals.
package tune

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/insight"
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
	Scenario      string
	Before, After int64 // bytes to all clients
	// The quality of each class that some client had, within the scenario's budgets.
	QualityBefore, QualityAfter map[string]insight.Fidelity

	HeldOut   HeldOut
	Basis     int64       // the bytes that savings come out of
	Proposals []*Proposal // the greatest saving first, and advice last
	Notes     []string
	Tuned     *yamledit.File // with every proposal that is not advice
}

// Proposal is one change to a design.
type Proposal struct {
	Target string
	Edits  []Edit
	Remark string // what it costs besides, or why
	Saving int64  // bytes to all clients that Target takes less
	Kind   Kind

	regardless bool // it stands even if it saves nothing in this scenario
}

// Kind is a kind of proposal. Each kind is measured on top of those before it.
type Kind uint8

// The kinds.
const (
	Setting       Kind = iota // of a key that the user writes
	FittedEntries             // those of one class
	Advice                    // it is for the user to judge
)

type tuner struct {
	player
	design  *model.Design
	file    *yamledit.File
	targets []*target
	last    [Advice + 1]editing // by Kind; kept because each edit parses the whole text again
	Result
}

// editing is some edits that were made, and their outcome.
type editing struct {
	from, to *yamledit.File
	edits    []Edit
}

// starved is how much more than it sent a run must want to send, for its budgets to count as what limits it.
const starved = 1.05

// Run tunes a design. name is its path, and text its decoded contents.
func Run(ctx context.Context, name, text string, o Options) (*Result, error) {
	s, err := schema.Parse(name, []byte(text))
	if err != nil {
		return nil, err
	}
	t := &tuner{player: player{name: name, options: o, played: map[version]*outcome{}}, design: model.Of(s), file: yamledit.Parse(text)}
	t.targets = targetsOf(t.design)
	t.expect(4)

	t.proposePrecisions()
	coarsened, first := t.applied(), nameBits
	if coarsened == t.file {
		first = takeSamples // unless budgets limit it, one run then serves for both
	}
	before := t.play(ctx, t.file, budgeted, first)
	surveyed := t.play(ctx, coarsened, unlimited, takeSamples)
	if t.err != nil {
		return nil, t.err
	}
	t.proposeFitted(surveyed.survey)
	t.measureHeldOut(ctx, coarsened, surveyed)
	t.adviseRanges(surveyed.survey)
	t.noteIdleTargets(surveyed.survey)

	// Where budgets bind, a cheaper coding buys fresher state and not fewer bytes. Lifting them shows the saving.
	measure := budgeted
	if float64(t.play(ctx, t.file, unlimited, nameBits).bytes) > starved*float64(before.bytes) {
		measure = unlimited
		t.note("Budgets limit this scenario, so savings are measured with them lifted. Within them, a saving shows as fresher state.")
	}
	t.confirm(ctx, measure)
	if o.Budget > 0 {
		t.proposeRates(ctx)
	}
	t.Tuned = t.applied()
	after := t.play(ctx, t.Tuned, budgeted, nameBits)
	if t.err != nil {
		return nil, t.err
	}
	if len(t.design.Scenarios) == 0 && before.scenario == "default" {
		t.note("The design has no scenario, so it was tuned on made-up motion. Write one that moves as the game does.")
	}
	t.Scenario, t.Before, t.After = before.scenario, before.bytes, after.bytes
	t.QualityBefore, t.QualityAfter = before.quality.ByClass(t.design), after.quality.ByClass(t.design)
	slices.SortStableFunc(t.Proposals, func(a, b *Proposal) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(b.Saving, a.Saving))
	})
	return &t.Result, nil
}

func rank(p *Proposal) int {
	if p.Kind == Advice {
		return 1
	}
	return 0
}

func (t *tuner) note(format string, args ...any) {
	t.Notes = append(t.Notes, fmt.Sprintf(format, args...))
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
	return t.withProposals(t.withProposals(t.file, Setting), FittedEntries)
}

// withProposals returns a file with the proposals of one kind. It drops any that the design cannot
// take, and says why.
func (t *tuner) withProposals(file *yamledit.File, kind Kind) *yamledit.File {
	var edits []Edit
	for _, p := range t.Proposals {
		if p.Kind == kind {
			edits = append(edits, p.Edits...)
		}
	}
	if len(edits) == 0 {
		return file
	}
	if file == t.last[kind].from && slices.EqualFunc(edits, t.last[kind].edits, Edit.equal) {
		return t.last[kind].to
	}
	edited, err := t.checked(file, edits)
	if err == nil {
		t.last[kind] = editing{file, edited, edits}
		return edited
	}
	t.Proposals = slices.DeleteFunc(t.Proposals, func(p *Proposal) bool {
		if p.Kind != kind {
			return false
		}
		edited, err := t.checked(file, p.Edits)
		if err != nil {
			t.note("%s is left as it is, since changing it fails: %v", p.Target, err)
			return true
		}
		file = edited
		return false
	})
	return file
}

// checked makes edits, and fails unless the outcome is a valid design.
func (t *tuner) checked(file *yamledit.File, edits []Edit) (*yamledit.File, error) {
	file, err := Apply(file, edits...)
	if err == nil {
		_, err = schema.Parse(t.name, []byte(file.Text()))
	}
	return file, err
}

// confirm measures the proposals, and drops those that save nothing.
func (t *tuner) confirm(ctx context.Context, measure budgets) {
	t.Basis = t.play(ctx, t.file, measure, nameBits).bytes
	from := t.file
	for kind := range Advice + 1 {
		before, after := t.play(ctx, from, measure, nameBits), t.play(ctx, t.withProposals(from, kind), measure, nameBits)
		saved := func(target string) unit.Bits {
			if kind == FittedEntries {
				return before.bits.byClass[target] - after.bits.byClass[target]
			}
			return before.bits.byTarget[target] - after.bits.byTarget[target]
		}
		t.Proposals = slices.DeleteFunc(t.Proposals, func(p *Proposal) bool {
			if p.Kind != kind {
				return false
			}
			p.Saving = int64(saved(p.Target)) / 8
			return p.Saving <= 0 && !p.regardless
		})
		from = t.withProposals(from, kind)
	}
}
