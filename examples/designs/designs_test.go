package designs_test

import (
	"slices"
	"testing"

	"github.com/repwright/repwright/examples/designs"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/preview"
	"github.com/repwright/repwright/schema"
)

func TestEveryDesignLoadsWithoutAWarning(t *testing.T) {
	for _, design := range slices.Concat(designs.Examples(), designs.Templates()) {
		if _, problems := schema.Check(design.Name+".yaml", []byte(design.Source)); len(problems) > 0 {
			t.Errorf("%s:\n%v", design.Title, problems)
		}
	}
}

func TestEveryScenarioMeetsItsExpectations(t *testing.T) {
	for _, design := range slices.Concat(designs.Examples(), designs.Templates()) {
		s, err := schema.Parse(design.Name+".yaml", []byte(design.Source))
		if err != nil {
			t.Fatal(err)
		}
		for _, scenario := range model.Of(s).Scenarios {
			t.Run(design.Name+"/"+scenario.Name, func(t *testing.T) {
				t.Parallel()
				result, err := preview.Simulate(t.Context(), s, preview.SimOptions{Options: loopback.Options{Scenario: scenario.Name}})
				if err != nil {
					t.Fatal(err)
				}
				if !result.Converged || len(result.Problems) > 0 {
					t.Errorf("%v\n%v", result.Differences, result.Problems)
				}
			})
		}
	}
}
