package insight_test

import (
	"encoding/csv"
	"slices"
	"strings"
	"testing"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/schema"
)

func TestNamesCannotBecomeFormulasInCSV(t *testing.T) {
	for _, name := range []string{"=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1"} {
		s := &insight.Survey{Design: &model.Design{TickRate: 1}, Entries: []insight.Entry{{Parent: -1}, {Parent: -1, Up: true}, {Kind: insight.ClassEntry, Path: name}}}
		var file strings.Builder
		if err := s.Costs(nil).WriteCSV(&file); err != nil {
			t.Fatal(err)
		}
		lines, err := csv.NewReader(strings.NewReader(file.String())).ReadAll()
		if err != nil || lines[2][2] != "'"+name {
			t.Errorf("%q is written as %q (%v)", name, file.String(), err)
		}
	}
}

func TestAudiencesAreToldApartByAFieldsCondition(t *testing.T) {
	const no, maybe, yes = insight.No, insight.Maybe, insight.Yes
	for when, want := range map[string][]insight.Verdict{ // owner, other, first, last, recorder
		"always":                        {yes, yes, yes, yes, yes},
		"owner_only":                    {yes, no, no, no, no},
		"initial_or_owner":              {yes, no, yes, no, no},
		"simulated_only":                {no, yes, yes, yes, yes},
		"net.tear_off":                  {no, no, no, yes, no},
		"net.owner != net.demo":         {yes, no, no, no, yes},
		"net.owner || n > 0":            {yes, maybe, maybe, maybe, maybe},
		"net.demo && net.line_of_sight": {no, no, no, no, maybe},
		"net.owner ? n > 0 : net.demo":  {maybe, no, no, no, yes},
	} {
		s, err := schema.Parse("a.yaml", []byte(`{format: 1, classes: {A: {role: autonomous, fields: {n: {type: int, when: "`+when+`"}}}}}`))
		if err != nil {
			t.Fatal(err)
		}
		class := model.Of(s).Classes[0]
		var got []insight.Verdict
		for _, a := range insight.Audiences {
			got = append(got, a.Gets(class, class.Fields[0]))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s gives %v, want %v", when, got, want)
		}
	}
}

func TestTheTimelineIsNotFlattenedByABurstOrAFarBudget(t *testing.T) {
	for budget, want := range map[float64]float64{1000: 15, 40: 40} {
		s := &insight.Survey{Buckets: slices.Repeat([]insight.Bucket{{Kbps: []float64{4, 6}, Budget: budget}}, 100)}
		s.Buckets[0].Kbps = []float64{0, 900}
		if got, shown := s.Ceiling(); got != want || shown != (want == budget) {
			t.Errorf("with a budget of %v, the chart reaches %v, and shows it: %v", budget, got, shown)
		}
	}
}
