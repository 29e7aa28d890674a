package model_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/preview"
	"github.com/repwright/repwright/schema"
)

// wireBits asks the real layout what a type takes.
func wireBits(t *testing.T, yaml string) int {
	t.Helper()
	s, err := schema.Parse("test.yaml", []byte("format: 1\ntypes: {T: "+yaml+"}"))
	if err != nil {
		t.Fatal(err)
	}
	costs, err := preview.Costs(s, preview.CostOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return int(costs[0].Min)
}

func TestTheBitsAskedForAreTheBitsOnTheWire(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		lo := float64(random.IntN(20000)-10000) / 100
		r, n := model.Range{Lo: lo, Hi: lo + float64(1+random.IntN(50000))/100}, 3+random.IntN(28)
		precision, ok := model.FinestPrecision([]model.Range{r}, n)
		float := fmt.Sprintf("{type: float, range: [%v, %v], precision: %v}", r.Lo, r.Hi, precision)
		if !ok || wireBits(t, float) != n || model.RangeBits([]model.Range{r}, precision) != n {
			t.Fatalf("%d bits gave %s, which takes %d", n, float, wireBits(t, float))
		}
		ints := model.WidestIntRange(r, n)
		if whole := fmt.Sprintf("{type: int, range: [%d, %d]}", ints.Lo, ints.Hi); wireBits(t, whole) != n {
			t.Fatalf("%d bits gave %s", n, whole)
		}
	}
}

func TestARangeAroundZeroDoesNotFitInOneBit(t *testing.T) {
	if precision, ok := model.FinestPrecision([]model.Range{{Lo: -1, Hi: 1}}, 1); ok {
		t.Errorf("got %v, but -1, 0 and 1 are three values", precision)
	}
}

func TestRangeBitsAgreesWithTheWireWhereARangeEndsOnAPowerOfTwo(t *testing.T) {
	for n := 8; n <= 40; n++ {
		for _, precision := range []float64{0.1, 0.01, 0.001, 0.0001} {
			for steps := 1<<n - 2; steps <= 1<<n; steps++ {
				hi, _ := strconv.ParseFloat(fmt.Sprintf("%.4f", float64(steps)*precision), 64)
				yaml := fmt.Sprintf("{type: float, range: [0, %.4f], precision: %v}", hi, precision)
				got, want := model.RangeBits([]model.Range{{Hi: hi}}, precision), wireBits(t, yaml)
				if got != want {
					t.Errorf("%s: %d bits, and the wire takes %d", yaml, got, want)
				}
			}
		}
	}
}
