package evolve

import (
	"fmt"
	"math"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

func (c *compiler) toBool(path string, from *model.Type) conversion {
	if from.Kind == model.Bool {
		return nil
	}
	if !(model.IntRange{Hi: 1}).Covers(from.Ints()) {
		c.lose(path, madeBool)
	}
	return func(v value.Value) (value.Value, bool) { return value.Bool(v.Int() != 0), true }
}

func (c *compiler) toInt(path string, from, to *model.Type) conversion {
	bounds := to.Ints()
	if c.Medium != Wire {
		bounds = bounds.Widest()
	}
	if plainKind(from.Kind) == model.Float {
		c.lose(path, rounded)
		if !covers(bounds.Floats(), floatRange(from, 0)) {
			c.lose(path, clamped, bounds)
		}
		return func(v value.Value) (value.Value, bool) {
			return value.Int(bounds.Nearest(v.Float())), !math.IsNaN(v.Float())
		}
	}
	written := from.Ints()
	if from.Kind == model.Bool {
		written = model.IntRange{Hi: 1}
	}
	if !bounds.Covers(written) {
		c.lose(path, clamped, bounds)
	} else if bounds.Unsigned == written.Unsigned {
		return nil
	}
	return func(v value.Value) (value.Value, bool) {
		return value.Int(bounds.ClampFrom(v.Int(), written.Unsigned)), true
	}
}

func (c *compiler) toFloat(path string, from, to *model.Type) conversion {
	fit := c.fitAxes(path, from, to)
	if from.Kind != model.Int {
		return fit
	}
	return func(v value.Value) (value.Value, bool) { return fit.apply(value.Float(from.Ints().Float(v.Int()))) }
}

func (c *compiler) toVector(path string, from, to *model.Type) (conversion, bool) {
	if from.Kind == model.Array {
		return c.listToVector(path, from, to)
	}
	if !c.Medium.Fills(from.Kind.Axes(), to.Kind) {
		return c.impossible(path, from, to)
	}
	fit := c.fitAxes(path, from, to)
	if from.Kind.Axes() <= to.Kind.Axes() {
		return fit, true
	}
	c.lose(path, axisDropped)
	return func(v value.Value) (value.Value, bool) {
		return fit.apply(value.Vector(value.Vec{v.Axis(0), v.Axis(1)}))
	}, true
}

// anyFloat is the type of one axis of a vector.
var anyFloat = &model.Type{Kind: model.Float, Bits: 64}

func (c *compiler) listToVector(path string, from, to *model.Type) (conversion, bool) {
	axis, possible := c.conversion(path, from.Elem, anyFloat)
	if !possible {
		return nil, false
	}
	if !from.Fixed || !c.Medium.Fills(from.Max, to.Kind) {
		c.lose(path, wrongCount, to.Kind.Axes())
	} else if from.Max > to.Kind.Axes() {
		c.lose(path, axisDropped)
	}
	fit := c.fitAxes(path, anyFloat, to)
	return func(v value.Value) (value.Value, bool) {
		items := v.Items()
		if !c.Medium.Fills(len(items), to.Kind) {
			return value.Value{}, false
		}
		var axes value.Vec
		for i, item := range items[:min(len(items), to.Kind.Axes())] {
			axes[i] = axis.or(item, value.Value{}).Float()
		}
		return fit.apply(value.Vector(axes))
	}, true
}

// fitAxes returns the conversion that makes a float or a vector a legal value of the reader's type.
func (c *compiler) fitAxes(path string, from, to *model.Type) conversion {
	switch {
	case c.Medium != Wire:
		return nil
	case from.Kind != to.Kind && (to.Kind == model.Angle || to.Kind == model.Rotator):
		return wrapDegrees
	case from.Kind != to.Kind && (to.Kind == model.Normal || to.Kind == model.Quat):
		return normalize
	}
	bounds, narrower := make([]model.Range, len(to.Ranges)), false
	for axis, declared := range to.Ranges {
		bounds[axis] = floatRange(to, axis)
		if !covers(bounds[axis], floatRange(from, axis)) {
			narrower = true
			c.lose(path, clamped, fmt.Sprintf("[%v, %v]", declared.Lo, declared.Hi))
		}
	}
	if !narrower {
		return nil
	}
	return func(v value.Value) (value.Value, bool) {
		axes := v.Vec()
		for axis, r := range bounds {
			axes[axis] = min(max(axes[axis], r.Lo), r.Hi)
		}
		return value.Vector(axes), true
	}
}

// floatRange returns the values that one axis of a type can have on the wire.
func floatRange(t *model.Type, axis int) model.Range {
	switch {
	case t.Kind == model.Int:
		return t.Ints().Floats()
	case t.Kind == model.Angle || t.Kind == model.Rotator:
		return model.Range{Hi: 360}
	case t.Kind == model.Normal || t.Kind == model.Quat:
		return model.Range{Lo: -1, Hi: 1}
	case t.Kind == model.Vec2 && axis == 2:
		return model.Range{}
	case axis >= len(t.Ranges):
		return model.Range{Lo: math.Inf(-1), Hi: math.Inf(1)}
	}
	declared := t.Ranges[axis]
	lo, hi := model.Steps(declared, t.Precision)
	onGrid := func(end, steps float64) float64 {
		if math.Abs(steps-end/t.Precision) < 1e-6 {
			return end // as written: 20.47, and not 2047 * 0.01
		}
		return steps * t.Precision
	}
	return model.Range{Lo: onGrid(declared.Lo, lo), Hi: onGrid(declared.Hi, hi)}
}

func covers(outer, inner model.Range) bool { return outer.Lo <= inner.Lo && inner.Hi <= outer.Hi }

func wrapDegrees(v value.Value) (value.Value, bool) {
	axes := v.Vec()
	for i, degrees := range axes {
		axes[i] = math.Mod(math.Mod(degrees, 360)+360, 360)
	}
	return value.Vector(axes), true
}

func normalize(v value.Value) (value.Value, bool) {
	axes := v.Vec()
	length := math.Hypot(math.Hypot(axes[0], axes[1]), math.Hypot(axes[2], axes[3]))
	for i := range axes {
		axes[i] /= length
	}
	return value.Vector(axes), length > 0 && !math.IsInf(length, 0)
}
