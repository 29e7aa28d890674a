package motion

import (
	"math"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// Face returns the angle, rotator, normal or quat that looks along a direction, which is not zero.
func Face(kind model.Kind, direction value.Vec) value.Value {
	yaw := math.Atan2(direction[1], direction[0])
	if kind == model.Angle {
		return value.Float(degrees(yaw))
	}
	pitch := math.Atan2(direction[2], math.Hypot(direction[0], direction[1]))
	switch kind {
	case model.Rotator:
		return value.Vector(value.Vec{degrees(pitch), degrees(yaw)})
	case model.Normal:
		sinYaw, cosYaw := math.Sincos(yaw)
		sinPitch, cosPitch := math.Sincos(pitch)
		return value.Vector(value.Vec{cosYaw * cosPitch, sinYaw * cosPitch, sinPitch})
	case model.Bool, model.Int, model.Float, model.Vec2, model.Vec3, model.Angle, model.Quat, model.EnumKind,
		model.Flags, model.String, model.Bytes, model.Array, model.Map, model.StructKind, model.OneOf, model.Ref,
		model.ClassKind, model.Custom:
	}
	// A quat: a turn about z, after a tilt about y that lifts +x.
	sinYaw, cosYaw := math.Sincos(yaw / 2)
	sinPitch, cosPitch := math.Sincos(pitch / 2)
	return value.Vector(value.Vec{sinYaw * sinPitch, -cosYaw * sinPitch, sinYaw * cosPitch, cosYaw * cosPitch})
}

func degrees(radians float64) float64 {
	if radians < 0 {
		return radians/degree + 360
	}
	return radians / degree
}
