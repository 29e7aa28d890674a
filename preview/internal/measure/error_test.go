package measure_test

import (
	"math"
	"testing"

	"github.com/repwright/repwright/internal/model"
	"github.com/repwright/repwright/internal/value"
	"github.com/repwright/repwright/preview/internal/measure"
)

func TestErrorIsADistanceOrAnAngle(t *testing.T) {
	sin, cos := math.Sincos(5 * math.Pi / 180)
	for name, c := range map[string]struct {
		kind model.Kind
		a, b value.Vec
		want float64
	}{
		"vector":              {model.Vec3, value.Vec{1, 1, 1}, value.Vec{4, 5, 1}, 5},
		"angle across zero":   {model.Angle, value.Vec{-1}, value.Vec{361}, 2},
		"rotator":             {model.Rotator, value.Vec{1, 359, 0}, value.Vec{0, 2, 0}, 3},
		"normal of any size":  {model.Normal, value.Vec{0, 0, 7}, value.Vec{sin, 0, cos}, 5},
		"quat":                {model.Quat, value.Vec{0, 0, 0, 1}, value.Vec{sin, 0, 0, cos}, 10},
		"quat of either sign": {model.Quat, value.Vec{0, 0, 0, -1}, value.Vec{sin, 0, 0, cos}, 10},
	} {
		got, ok := measure.Error(&model.Type{Kind: c.kind}, value.Vector(c.a), value.Vector(c.b))
		if !ok || math.Abs(got-c.want) > 1e-9 {
			t.Errorf("%s: got %v, %v, want %v", name, got, ok, c.want)
		}
	}
	for _, v := range []float64{math.NaN(), math.Inf(1)} {
		if got, ok := measure.Error(&model.Type{Kind: model.Float}, value.Float(v), value.Float(0)); ok {
			t.Errorf("%v has an error of %v", v, got)
		}
	}
}
