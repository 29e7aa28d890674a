package model_test

import (
	"slices"
	"testing"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/schema"
)

func TestAnIfIsFreeOnlyIfAllThatItDependsOnIsExactAndEarlier(t *testing.T) {
	s, err := schema.Parse("design.yaml", []byte(`format: 1
structs:
  S:
    fields:
      on: bool
      x: float
      chained: {type: bool, if: on, else: on}
      afterChained: {type: bool, if: chained}
      inexact: {type: bool, if: on, else: x > 0}
      afterInexact: {type: bool, if: inexact}
      alsoAfterInexact: {type: bool, if: inexact}
      forward: {type: bool, if: on, else: last}
      afterForward: {type: bool, if: forward}
      early: {type: bool, if: last}
      last: bool
classes: {A: {fields: {s: S}}}`))
	if err != nil {
		t.Fatal(err)
	}
	fields := model.Of(s).Structs[0].Fields
	var free []string
	for i, is := range model.FreeIfs(fields) {
		if is {
			free = append(free, fields[i].Name)
		}
	}
	want := []string{"chained", "afterChained", "inexact", "forward"}
	if !slices.Equal(free, want) {
		t.Errorf("got %v, want %v", free, want)
	}
}
