package csharp_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/repwright/repwright/internal/test/csharptest"
)

// turned returns a vector, the first three numbers, turned by a quat, the other four. Both engines do the same sums.
func turned(n [7]float64) (v [3]float64) {
	cross := func(a, b [3]float64) [3]float64 {
		return [3]float64{a[1]*b[2] - a[2]*b[1], a[2]*b[0] - a[0]*b[2], a[0]*b[1] - a[1]*b[0]}
	}
	axis := [3]float64(n[3:])
	once := cross(axis, [3]float64(n[:]))
	twice := cross(axis, once)
	for i := range v {
		v[i] = n[i] + 2*(n[6]*once[i]+twice[i])
	}
	return v
}

func TestVectorsAndRotationsKeepTheirMeaningInEachEngine(t *testing.T) {
	csharptest.ForEachRuntime(t, func(t *testing.T, runtime csharptest.Runtime) {
		p := programFor(t, runtime).Start(t, "Testing.Engines")
		for given, v := range map[[6]float64][3]float64{ // a vector, pitch, yaw and roll; and that vector turned
			{1, 2, 3, 0, 0, 0}:    {1, 2, 3},
			{1, 0, 0, 0, 90, 0}:   {0, 1, 0},
			{1, 0, 0, 90, 0, 0}:   {0, 0, 1},
			{0, 1, 0, 0, 0, 90}:   {0, 0, 1},
			{1, 2, 3, 90, 90, 90}: {3, -2, 1},
		} {
			var got struct{ Design, Unity, Godot, FromUnity, FromGodot [7]float64 }
			p.Ask(t, map[string]any{"Do": "Convert", "Given": given}, &got)
			want := []any{v, [3]float64{v[0], v[2], v[1]}, [3]float64{v[0], v[2], -v[1]}, got.Design, got.Design}
			diff := cmp.Diff(want, []any{turned(got.Design), turned(got.Unity), turned(got.Godot), got.FromUnity, got.FromGodot}, cmpopts.EquateApprox(0, 1e-5))
			if diff != "" {
				t.Errorf("%v (-want +got):\n%s", given, diff)
			}
		}
	})
}
