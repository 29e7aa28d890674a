package tune

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/repwright/repwright/internal/codec/wire1"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/unit"
)

// A setting has to win by a margin, or it would be fitted to the accidents of one recording. The automatic code
// gets a wider one, since it adapts to motion that the scenario lacks.
const (
	leastGain       = 0.01 // of the number's bits
	leastBits       = 64
	leastGainOnAuto = 0.02 // of a lane's bits
	leastMoves      = 10   // a lane that changed less often was not exercised, and says nothing of its best code
)

// coding is a predictor, a code for each lane, and what the survey says they take.
type coding struct {
	predict model.Predictor
	codes   []model.Code
	bits    unit.Bits
}

func (t *tuner) proposeCodings(fits []*wire1.Fit) {
	groups := fitsByTarget(fits)
	for _, g := range t.targets {
		group := groups[g.name]
		if !anyExercised(group) {
			continue
		}
		var actual unit.Bits
		for _, f := range group {
			actual += f.Actual
		}
		best := bestCoding(group)
		if gain := actual - best.bits; gain < leastBits || float64(gain) < leastGain*float64(actual) {
			continue
		}
		switch edits := t.codingEdits(g, group, best); {
		case len(edits) == 0:
		case g.precision != nil && !g.precision.Advice:
			g.precision.Edits = append(g.precision.Edits, edits...)
		default:
			t.Proposals = append(t.Proposals, &Proposal{Target: g.name, Edits: edits})
		}
	}
}

func bestCoding(group []*wire1.Fit) (best coding) {
	for _, predict := range []model.Predictor{model.PredictDelta, model.PredictLinear, model.PredictNone} {
		c := coding{predict: predict}
		for _, f := range group {
			c.bits += f.Framing[predict]
		}
		for lane := range group[0].Lanes {
			code, bits := bestCode(group, lane, predict)
			c.codes, c.bits = append(c.codes, code), c.bits+bits
		}
		if best.codes == nil || c.bits < best.bits {
			best = c
		}
	}
	return best
}

func bestCode(group []*wire1.Fit, lane int, predict model.Predictor) (model.Code, unit.Bits) {
	var totals [wire1.Choices]unit.Bits
	for _, f := range group {
		for choice, bits := range f.Lanes[lane][predict] {
			totals[choice] += bits
		}
	}
	if !exercised(group, lane) {
		kept := codeOf(group[0].Type, lane)
		return kept, totals[kept-model.AutoCode]
	}
	auto, fixed := totals[0], slices.Min(totals[1:])
	if float64(fixed) >= (1-leastGainOnAuto)*float64(auto) {
		return model.AutoCode, auto
	}
	return model.Code(slices.Index(totals[1:], fixed)), fixed
}

// codeOf returns the code that is in effect for one lane.
func codeOf(t *model.Type, lane int) model.Code {
	if len(t.Codes) == 0 {
		return model.AutoCode
	}
	return t.Codes[min(lane, len(t.Codes)-1)]
}

func exercised(group []*wire1.Fit, lane int) bool {
	var moves int64
	for _, f := range group {
		moves += f.Moves[lane]
	}
	return moves >= leastMoves
}

func anyExercised(group []*wire1.Fit) bool {
	for lane := 0; len(group) > 0 && lane < len(group[0].Lanes); lane++ {
		if exercised(group, lane) {
			return true
		}
	}
	return false
}

// noteIdleTargets names the numbers that the scenario did not exercise, wholly or in some component.
func (t *tuner) noteIdleTargets(fits []*wire1.Fit) {
	const mostNamed = 8
	var idle []string
	groups := fitsByTarget(fits)
	for _, g := range t.targets {
		group := groups[g.name]
		if len(group) == 0 || g.argument {
			continue // a call's arguments always go whole
		}
		if !anyExercised(group) {
			idle = append(idle, g.name)
			continue
		}
		for lane := range group[0].Lanes {
			if !exercised(group, lane) {
				idle = append(idle, fmt.Sprintf("component %d of %s", lane+1, g.name))
			}
		}
	}
	if len(idle) > mostNamed {
		idle = append(idle[:mostNamed], fmt.Sprintf("and %d more", len(idle)-mostNamed))
	}
	if len(idle) > 0 {
		t.note("The scenario hardly changes these, so they keep their code: %s.", strings.Join(idle, ", "))
	}
}

// codingEdits sets what differs from the coding in effect.
func (t *tuner) codingEdits(g *target, group []*wire1.Fit, best coding) (edits []Edit) {
	path := g.path
	if inner := leaf(g.field.Type); inner.OwnPredict || inner.OwnCodes { // it would ignore its container's
		path, _ = g.leafPath(t.file)
	}
	if slices.ContainsFunc(group, func(f *wire1.Fit) bool { return f.Type.Predict != best.predict }) {
		edits = append(edits, Edit{path.With("predict"), best.predict.String()})
	}
	code := codeText(best.codes)
	if slices.ContainsFunc(group, func(f *wire1.Fit) bool { return codeText(f.Type.Codes) != code }) {
		edits = append(edits, Edit{path.With("code"), code})
	}
	return edits
}

func codeText(codes []model.Code) string {
	words := []string{}
	for _, code := range codes {
		if code == model.AutoCode {
			words = append(words, "auto")
		} else {
			words = append(words, strconv.Itoa(int(code)))
		}
	}
	switch {
	case len(codes) == 0:
		return "auto"
	case slices.Min(codes) == slices.Max(codes):
		return words[0]
	}
	return "[" + strings.Join(words, ", ") + "]"
}
