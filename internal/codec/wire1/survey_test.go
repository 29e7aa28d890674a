package wire1_test

import (
	"fmt"
	"testing"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/test/testgen"
	"github.com/repwright/repwright/internal/unit"
)

func TestASurveyForetellsTheBitsOfEveryOtherCoding(t *testing.T) {
	for _, typ := range []string{"int", "int, range: [0, 100]", "Position", "rotator", "normal", "quat"} {
		// written returns the bits of one and the same motion, under the coding that r has.
		written := func(r rig) (bits unit.Bits) {
			g, d, field := testgen.New(1), r.layout.Design, r.Model.Fields[0].Type
			v := field.Default
			base, prior := r.hold(1, v), r.hold(0, v)
			for tick := range unit.Tick(50) {
				v = g.Nudge(d, field, v)
				now := r.hold(tick+2, v)
				bits += r.write(trace.Off, now, base, prior).Len()
				base, prior = now, base
			}
			return bits
		}
		surveyed := thing(t, "v: {type: "+typ+"}")
		fit := surveyed.schema.Survey()[0]
		if bits := written(surveyed); fit.Actual != bits {
			t.Errorf("%s: counted %d bits of %d", typ, fit.Actual, bits)
		}
		for predict := range model.Predictor(3) {
			for choice, code := range []string{"auto", "0", "1", "2", "3"} {
				foretold := fit.Framing[predict]
				for _, lane := range fit.Lanes {
					foretold += lane[predict][choice]
				}
				if bits := written(thing(t, fmt.Sprintf("v: {type: %s, predict: %s, code: %s}", typ, predict, code))); bits != foretold {
					t.Errorf("%s, %s, code %s: %d bits, and %d foretold", typ, predict, code, bits, foretold)
				}
			}
		}
	}
}
