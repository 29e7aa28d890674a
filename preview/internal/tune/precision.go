package tune

import (
	"cmp"
	"fmt"
	"math"
	"strconv"

	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/keys"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/figure"
)

// proposePrecisions makes each number that has a tolerance as coarse as that allows. One that is too coarse
// already gets advice, since mending it costs bytes.
func (t *tuner) proposePrecisions() {
	for _, g := range t.targets {
		inner := leaf(g.field.Type)
		path, shared := g.leafPath(t.file)
		tolerance := cmp.Or(inner.Tolerance, g.field.Type.Tolerance)
		if tolerance == 0 || inner.Kind == model.Int {
			continue
		}
		if inner.Kind.Axes() == 0 || shared && inner.Tolerance == 0 {
			t.note("%s has a tolerance that was not used: give it to the numbers inside.", g.name)
			continue
		}
		coarsest, key, text := coarsestFor(inner, tolerance)
		was, now := state.WorstError(inner), state.WorstError(coarsest)
		if was <= tolerance && now <= was {
			continue
		}
		p := &Proposal{Target: g.name, Edits: []Edit{{path.With(key), text}}, regardless: was > 0}
		p.Remark = fmt.Sprintf("off by at most %s, for a tolerance of %s", errorText(inner, now), figure.Plain(tolerance))
		if was > tolerance {
			p.Kind, g.advised = Advice, true
			p.Remark += fmt.Sprintf("; now it can be off by %s", errorText(inner, was))
		}
		if key == "precision" && t.file.Get(path.With("bits")) != nil {
			p.Edits = append(p.Edits, Edit{Path: path.With("bits")})
		}
		t.Proposals = append(t.Proposals, p)
	}
}

func errorText(t *model.Type, distance float64) string {
	if hasPrecision(t) {
		return figure.Number(distance)
	}
	return figure.Number(distance) + " degrees"
}

func hasPrecision(t *model.Type) bool {
	return t.Kind == model.Float || t.Kind == model.Vec2 || t.Kind == model.Vec3
}

// coarsestFor returns t with the coarsest setting whose worst error is within a tolerance, and that setting. A
// precision is rounded down to two digits.
func coarsestFor(t *model.Type, tolerance float64) (_ *model.Type, key, text string) {
	c := *t
	if hasPrecision(t) {
		exact := 2 * tolerance / math.Sqrt(float64(t.Kind.Axes()))
		exponent := int(math.Floor(math.Log10(exact))) - 1
		for digits := 100; digits > 0; digits-- {
			c.Precision, _ = strconv.ParseFloat(fmt.Sprintf("%de%d", digits, exponent), 64)
			if c.Precision <= exact {
				break
			}
		}
		return &c, "precision", strconv.FormatFloat(c.Precision, 'f', -1, 64)
	}
	least, most := keys.Bits(t.Kind)
	for c.Bits = least; c.Bits < most && state.WorstError(&c) > tolerance; {
		c.Bits++
	}
	return &c, "bits", strconv.Itoa(c.Bits)
}
