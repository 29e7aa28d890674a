// Package smooth reads a field between the values that were received for it.
package smooth

import (
	"math"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// maxSamples bounds a track whose reader has fallen far behind.
const maxSamples = 256

type sample struct {
	at    float64
	value value.Value
}

// Track holds a field's recent values. Times are in ticks, and the time that it is read at never goes back.
type Track struct{ samples []sample }

// Add records the value as of a tick. shown is the time that the track is being read at.
func (t *Track) Add(at float64, v value.Value, shown float64) {
	drop := max(0, len(t.samples)-maxSamples)
	for drop+1 < len(t.samples) && t.samples[drop+1].at <= shown {
		drop++
	}
	t.samples = append(t.samples[:0], t.samples[drop:]...)
	if n := len(t.samples); n > 0 && t.samples[n-1].at >= at {
		t.samples[n-1].value = v
		return
	} else if n == 1 && t.samples[0].at < shown {
		// The reader has been holding the last value. It sets off from there now, rather than jumping to where
		// it would be had it set off when that value was new.
		t.samples[0].at = min(shown, at)
	}
	t.samples = append(t.samples, sample{at, v})
}

// At returns the value at a time. A jump of snap or more, if snap is not 0, is taken at once when it falls due.
func (t *Track) At(at float64, typ *model.Type, snap float64) value.Value {
	next := 0
	for next < len(t.samples) && t.samples[next].at <= at {
		next++
	}
	if next == 0 || next == len(t.samples) {
		return t.samples[max(next-1, 0)].value
	}
	from, to := t.samples[next-1], t.samples[next]
	return Between(typ, from.value, to.value, (at-from.at)/(to.at-from.at), snap)
}

// Between returns the value a share of the way from a to b. Angles and quats go the short way, and a type with
// nothing between its values stays at a. Jumps are measured in the type's own unit, and in degrees for
// directions.
func Between(t *model.Type, a, b value.Value, share, snap float64) value.Value {
	switch t.Kind {
	case model.Int:
		step := float64(b.Int()) - float64(a.Int())
		if snap > 0 && math.Abs(step) >= snap {
			return a
		}
		return value.Int(a.Int() + int64(math.Round(step*share)))
	case model.StructKind:
		members := make([]value.Value, len(t.Struct.Fields))
		for i, f := range t.Struct.Fields {
			members[i] = Between(f.Type, a.Items()[i], b.Items()[i], share, snap)
		}
		return value.List(members...)
	default:
		if t.Kind.Axes() == 0 {
			return a
		}
		return value.Vector(vectorBetween(t.Kind, a.Vec(), b.Vec(), share, snap))
	}
}

func vectorBetween(kind model.Kind, a, b value.Vec, share, snap float64) value.Vec {
	turns, round := kind == model.Angle || kind == model.Rotator, kind == model.Normal || kind == model.Quat
	if kind == model.Quat && dot(a, b) < 0 {
		b = scaled(b, -1)
	}
	var step value.Vec
	for i := range step {
		if step[i] = b[i] - a[i]; turns {
			step[i] = math.Remainder(step[i], 360)
		}
	}
	jump := math.Sqrt(dot(step, step))
	if round {
		arc := 2 * math.Asin(min(1, jump/2))
		if jump = arc * 180 / math.Pi; kind == model.Quat {
			jump *= 2
		}
		if sin := math.Sin(arc); sin > 1e-6 {
			// The point on the chord that lies under the wanted point of the arc.
			near, far := math.Sin((1-share)*arc), math.Sin(share*arc)
			share = far / (near + far)
		}
	}
	if snap > 0 && jump >= snap {
		return a
	}
	out := a
	for i := range out {
		if out[i] += step[i] * share; turns {
			out[i] = math.Mod(out[i]+360, 360)
		}
	}
	if !round {
		return out
	}
	if length := math.Sqrt(dot(out, out)); length > 1e-9 {
		return scaled(out, 1/length)
	}
	return a
}

func dot(a, b value.Vec) float64 { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] + a[3]*b[3] }

func scaled(v value.Vec, by float64) value.Vec {
	return value.Vec{v[0] * by, v[1] * by, v[2] * by, v[3] * by}
}
