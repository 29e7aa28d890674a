package preview

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/internal/text/textfile"
	"github.com/repwright/repwright/internal/text/tracepath"
	"github.com/repwright/repwright/internal/text/yamledit"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/preview/internal/tune"
)

// TuneOptions configures Tune.
type TuneOptions struct {
	// Options applies to every run. Its Capture must be nil, and NeverExact is always taken as true.
	loopback.Options
	// Budget, if set, is what the busiest client's mean must fit. The tuner then proposes rates.
	Budget engine.BitRate
	// Output, if set, is the path that Tuning.Source is for, so that its trace paths work from there.
	Output string
	// Progress, if set, is called after each tick of each run. The total grows as runs turn out to be needed.
	Progress func(done, total int)
}

// Tuning is what Tune found.
type Tuning struct {
	// Scenario names what was played.
	Scenario string
	// Before and After are the bytes sent to all clients by the design as given, and by Source.
	Before, After int64
	// QualityBefore and QualityAfter are what those bytes buy, by class.
	QualityBefore, QualityAfter map[string]Quality
	// Basis is the bytes that each Saving comes out of: Before, or where the scenario's budgets hold traffic down,
	// what the design as given sends with them lifted.
	Basis int64
	// HeldOutBefore and HeldOutAfter say how the fitting does on play that it has not seen. They are the bytes of the
	// scenario's second half, without and with tables that were fitted on its first half alone. Both are 0 if the
	// first half gave nothing to fit.
	HeldOutBefore, HeldOutAfter int64
	// Proposals are in order of saving, with advice last.
	Proposals []Proposal
	// Notes are sentences on how to read the result, and on what could not be done.
	Notes []string
	// Source is the design with every proposal that is not advice. All else keeps its bytes, comments included.
	Source []byte
}

// Proposal is one change to a design.
type Proposal struct {
	// Target is a field, a member, an argument or a class: "Pawn.position".
	Target string `json:"target"`
	// Text gives the keys to set, and what they cost besides.
	Text string `json:"text"`
	// Saving is how many fewer bytes Target takes, to all clients, in a run with the proposals made.
	Saving int64 `json:"saving"`
	// Advice marks what only the user can judge, such as a tighter range. Tuning.Source leaves it out.
	Advice bool `json:"-"`

	edits []tune.Edit
}

// Tune plays a design's scenario a few times over, and proposes cheaper settings: tables that are fitted to each
// class's changes, which lose nothing; the coarsest precision within each `tolerance`; and rates, given a budget. It never
// changes a `baseline`. name is the design's path and src its contents. A fault in it is returned as
// schema.Problems.
func Tune(ctx context.Context, name string, src []byte, o TuneOptions) (*Tuning, error) {
	if o.Capture != nil {
		return nil, stage.Mistake("tuning plays several runs, so it cannot write a capture")
	}
	text, encoding, err := textfile.Decode(src)
	if err != nil {
		return nil, err
	}
	o.NeverExact = true
	notes, err := captureNotes(name, src, o.Options)
	if err != nil {
		return nil, err
	}
	result, err := tune.Run(ctx, name, text, tune.Options{Run: o.Options, Budget: o.Budget, Progress: o.Progress})
	if err != nil {
		return nil, err
	}
	if o.Output != "" {
		if err := tracepath.Move(result.Tuned, filepath.Dir(name), filepath.Dir(o.Output)); err != nil {
			return nil, err
		}
	}
	t := &Tuning{
		Scenario: result.Scenario, Before: result.Before, After: result.After, Basis: result.Basis, Notes: append(notes, result.Notes...),
		HeldOutBefore: result.HeldOut.Before, HeldOutAfter: result.HeldOut.After,
		QualityBefore: qualityOf(result.QualityBefore), QualityAfter: qualityOf(result.QualityAfter),
	}
	for _, p := range result.Proposals {
		t.Proposals = append(t.Proposals, Proposal{p.Target, proposalText(p), p.Saving, p.Kind == tune.Advice, p.Edits})
	}
	if t.Source, err = encoding.Encode(result.Tuned.Text()); err != nil {
		return nil, err
	}
	return t, nil
}

func proposalText(p *tune.Proposal) string {
	if p.Kind == tune.FittedEntries {
		return "fitted: " + figure.Count(len(p.Edits), "table") + " (" + p.Remark + ")"
	}
	var keys []string
	for _, e := range p.Edits {
		if e.Value != "" {
			keys = append(keys, e.Path[len(e.Path)-1]+": "+e.Value)
		}
	}
	if p.Remark == "" {
		return strings.Join(keys, ", ")
	}
	return strings.Join(keys, ", ") + " (" + p.Remark + ")"
}

// Apply makes this change alone to a design's contents, which may have been edited since it was tuned.
func (p Proposal) Apply(src []byte) ([]byte, error) {
	text, encoding, err := textfile.Decode(src)
	if err != nil {
		return nil, err
	}
	file, err := tune.Apply(yamledit.Parse(text), p.edits...)
	if err != nil {
		return nil, err
	}
	return encoding.Encode(file.Text())
}
