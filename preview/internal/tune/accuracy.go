package tune

import (
	"context"
	"fmt"
	"sort"
	"strconv"

	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/yamledit"
)

// loosenings are the factors that are tried on the tightest accuracy of a position.
var loosenings = []float64{2, 5, 10, 20, 50, 100, 200}

// adviseAccuracy offers a looser `accuracy` for the heavy classes' positions, as another way than a rate to fit the
// budget. It stays advice, since only the user knows what error the game can bear. exact is the run of tuned.
func (t *tuner) adviseAccuracy(ctx context.Context, tuned *yamledit.File, exact *outcome, heavy []*model.Class) {
	positions := t.positionsOf(heavy)
	if len(positions) == 0 {
		return
	}
	t.expect(4)
	loosened := func(factor float64, d depth) *outcome {
		var edits []Edit
		for _, position := range positions {
			edits = append(edits, accuracyEdit(position.target, factor))
		}
		return t.play(ctx, t.with(tuned, edits...), unlimited, d)
	}
	i := sort.Search(len(loosenings), func(i int) bool { return loosened(loosenings[i], countBytes).rate <= t.options.Budget })
	if i == len(loosenings) {
		return
	}
	loose := loosened(loosenings[i], nameBits)
	for _, position := range positions {
		class := position.class
		t.Proposals = append(t.Proposals, &Proposal{
			Target: position.name, Edits: []Edit{accuracyEdit(position.target, loosenings[i])}, Kind: Advice,
			Saving: int64(exact.bits.byClass[class.Name]-loose.bits.byClass[class.Name]) / 8,
			Remark: fmt.Sprintf("in place of a rate, the busiest client then needs %s; %s", kbps(loose.rate),
				priceText(exact.ofClass(class).Summary(t.design), loose.ofClass(class).Summary(t.design))),
		})
	}
}

// position is a field that places objects, with one of the classes that have it.
type position struct {
	*target
	class *model.Class
}

// positionsOf returns the positions of some classes that can have `accuracy`, each once.
func (t *tuner) positionsOf(classes []*model.Class) (positions []position) {
	for _, g := range t.targets {
		for _, class := range classes {
			if len(class.Position) == 1 && class.Position[0] == g.field && g.field.Simulate == nil && tightest(g.field).Within > 0 {
				positions = append(positions, position{g, class})
				break
			}
		}
	}
	return positions
}

// tightest returns the accuracy that a field has now, by its key or else by its rounding.
func tightest(f *model.Field) model.Accuracy {
	if f.Accuracy != nil {
		return *f.Accuracy
	}
	return model.Accuracy{Within: max(f.Type.Precision, f.Type.Tolerance, state.WorstError(f.Type))}
}

func accuracyEdit(g *target, factor float64) Edit {
	number := func(n float64) string { return strconv.FormatFloat(n*factor, 'g', 2, 64) }
	a := tightest(g.field)
	text := "{within: " + number(a.Within)
	if a.PerDistance > 0 {
		text += ", per_distance: " + number(a.PerDistance)
	}
	return Edit{g.path.With("accuracy"), text + "}"}
}
