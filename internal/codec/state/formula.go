package state

import (
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// derive computes a derived field. It is never sent, so it keeps full precision.
func derive(ctx *Context, f *model.Field, siblings []value.Value) value.Value {
	return f.Computed(ctx.on(siblings))
}

// Predicted reports whether t is a number whose changes can be coded against a prediction.
func Predicted(t *model.Type) bool {
	switch t.Kind {
	case model.Float, model.Vec2, model.Vec3:
		return t.Precision > 0
	case model.Int, model.Angle, model.Rotator, model.Normal, model.Quat:
		return true
	case model.Bool, model.EnumKind, model.Flags, model.String, model.Bytes, model.Array, model.Map, model.StructKind,
		model.OneOf, model.Ref, model.ClassKind, model.Custom:
	}
	return false
}
