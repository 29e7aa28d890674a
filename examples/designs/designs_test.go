package designs_test

import (
	"slices"
	"testing"

	"github.com/repwright/repwright/examples/designs"
	"github.com/repwright/repwright/schema"
)

func TestEveryDesignLoadsWithoutAWarning(t *testing.T) {
	for _, design := range slices.Concat(designs.Examples(), designs.Templates()) {
		if _, problems := schema.Check(design.Name+".yaml", []byte(design.Source)); len(problems) > 0 {
			t.Errorf("%s:\n%v", design.Title, problems)
		}
	}
}
