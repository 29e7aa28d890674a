package tune

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/wire2"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/figure"
)

const (
	mostRanges  = 5       // more would bury the other proposals
	rangeMargin = 0.1     // of the span that was seen, on either side
	mostSteps   = 1 << 40 // from zero; beyond it, the ends of a range would need more digits than are written
	leastWrites = 10      // fewer values than this say little about a range
)

// adviseRanges suggests tighter ranges for the numbers that stand to gain most. They stay advice: the game may go
// where the scenario did not, and would be clamped.
func (t *tuner) adviseRanges(survey *wire2.Survey) {
	type candidate struct {
		*Proposal
		promise int64
	}
	var candidates []candidate
	groups := sitesByTarget(survey)
	for _, g := range t.targets {
		group := groups[g.name]
		inner := leaf(g.field.Type)
		if len(group) == 0 || g.advised || g.field.Accuracy != nil || g.countsInputs || inner.Kind != model.Int && inner.Precision == 0 {
			continue
		}
		var writes int64
		for _, f := range group {
			writes += f.Lanes[0].Writes
		}
		text, saved := tighterRange(group)
		if saved > 0 && writes >= leastWrites {
			path, _ := g.leafPath(t.file)
			p := &Proposal{
				Target: g.name, Edits: []Edit{{path.With("range"), text}}, Kind: Advice,
				Remark: "the scenario stays inside it; anything beyond would be clamped",
			}
			candidates = append(candidates, candidate{p, writes * int64(saved)})
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.promise, a.promise) })
	for _, c := range candidates[:min(len(candidates), mostRanges)] {
		t.Proposals = append(t.Proposals, c.Proposal)
	}
}

// tighterRange returns a round range about the values that were seen, and the bits that it takes off the largest
// full value.
func tighterRange(group []*wire2.Surveyed) (text string, saved int) {
	t := group[0].Type
	if t.Unsigned() {
		return "", 0 // ids and hashes, which can be anything
	}
	step := cmp.Or(t.Precision, 1)
	var pairs []string
	for lane, first := range group[0].Lanes {
		seen := first.Seen
		for _, f := range group {
			seen = model.IntRange{Lo: min(seen.Lo, f.Lanes[lane].Seen.Lo), Hi: max(seen.Hi, f.Lanes[lane].Seen.Hi)}
		}
		r, declared := widened(float64(seen.Lo)*step, float64(seen.Hi)*step, step), declaredRange(t, lane)
		r = (model.Range{Lo: max(r.Lo, declared.Lo), Hi: min(r.Hi, declared.Hi)})
		if seen.Lo == seen.Hi {
			r = declared // what never moved says nothing of where it may go
		}
		lo, hi := model.Steps(r, step)
		if !(lo <= hi && max(-lo, hi) <= mostSteps) {
			return "", 0
		}
		saved += int(first.Lane.Width) - int(bitio.Width(uint64(hi-lo)))
		pairs = append(pairs, "["+numberText(r.Lo)+", "+numberText(r.Hi)+"]")
	}
	if len(slices.Compact(slices.Clone(pairs))) == 1 {
		return pairs[0], saved
	}
	return "[" + strings.Join(pairs, ", ") + "]", saved
}

func declaredRange(t *model.Type, lane int) model.Range {
	switch {
	case len(t.Ranges) > 0:
		return t.Ranges[lane]
	case t.IntRange != nil:
		return model.Range{Lo: float64(t.IntRange.Lo), Hi: float64(t.IntRange.Hi)}
	}
	return model.Range{Lo: math.Inf(-1), Hi: math.Inf(1)}
}

// widened adds the margin and rounds outward. An end at zero stays, since many numbers cannot cross it.
func widened(lo, hi, step float64) model.Range {
	margin := max(rangeMargin*(hi-lo), step)
	grain := figure.Round(margin)
	r := model.Range{Lo: math.Floor((lo-margin)/grain) * grain, Hi: math.Ceil((hi+margin)/grain) * grain}
	if lo >= 0 {
		r.Lo = max(r.Lo, 0)
	}
	return r
}

func numberText(x float64) string {
	short, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', 14, 64), 64)
	return strconv.FormatFloat(short, 'f', -1, 64)
}
