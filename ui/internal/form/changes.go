package form

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/repwright/repwright/internal/design/jsonvalue"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/text/yamldoc"
)

// changing returns the fields that a scenario sets, apart from those of motion.
func changing(class *model.Class) []*model.Field {
	return slices.DeleteFunc(slices.Clone(class.Fields), func(field *model.Field) bool {
		return !field.Sent() || class.CountsInputs(field) || slices.Contains(class.Position, field) || field == velocityOf(class)
	})
}

// startValues returns the entries of `set` that give every second object or client another value of each enum.
func startValues(fields []*model.Field) (entries []string) {
	if slices.ContainsFunc(fields, func(field *model.Field) bool { return field.Name == "index" }) {
		return nil
	}
	for _, field := range fields {
		t := field.Type
		if t.Kind == model.EnumKind && len(t.Enum.Values) > 1 && identityName.MatchString(field.Name) {
			either := fmt.Sprintf("=index %% 2 == 1 ? %[1]s.%s : %[1]s.%[3]s", t.Enum.Name, t.Enum.Values[0], t.Enum.Values[1])
			entries = append(entries, scalar(field.Name)+": "+yamldoc.Quote(either))
		}
	}
	return entries
}

// driveOf returns the expression that changes a field of an object that behaves so, or "".
func driveOf(class *model.Class, field *model.Field, b behaviour) string {
	if identityName.MatchString(field.Name) || b == flying {
		return ""
	}
	if b.walks() && !hidesClock(class) && aiming(field) != "" {
		return aiming(field)
	}
	if b == staying {
		return nowAndThen(field, 0.002)
	}
	return nowAndThen(field, usualChance)
}

// aiming returns an expression that turns a field as a hand on a mouse does, in sweeps with small corrections, or ""
// for a type that does not turn.
func aiming(field *model.Field) string {
	const (
		yaw   = "index * 47 + 80 * sin(time * 0.9 + index) + 9 * sin(time * 5.3)"
		pitch = "18 * sin(time * 1.3 + index) + 3 * sin(time * 6.1)"
		turn  = "index + 1.4 * sin(time * 0.9 + index)" // in radians
	)
	kind := field.Type.Kind
	if kind == model.Angle && strings.Contains(strings.ToLower(field.Name), "pitch") {
		return pitch
	}
	return map[model.Kind]string{
		model.Angle:   yaw,
		model.Rotator: "rotator(" + pitch + ", " + yaw + ", 0)",
		model.Normal:  "normalize(vec3(cos(" + turn + "), sin(" + turn + "), 0.3 * sin(time * 1.3)))",
		model.Quat:    "quat(0, 0, sin((" + turn + ") / 2), cos((" + turn + ") / 2))",
	}[kind]
}

// usualChance is how likely a number is to change on a tick.
const usualChance = 0.02

// nowAndThen returns an expression that sometimes flips a bool, or moves a number by up to a tenth of its range. It
// returns "" for other types.
func nowAndThen(field *model.Field, chance float64) string {
	t, lo, hi := field.Type, 0.0, 100.0
	switch {
	case t.Kind == model.Bool:
		return fmt.Sprintf("chance(%v) ? !%[2]s : %[2]s", chance/2, field.Name)
	case t.Kind == model.Angle:
		return fmt.Sprintf("chance(%v) ? rand(0, 360) : %s", chance, field.Name)
	case t.Kind == model.Int && t.IntRange != nil:
		const exact = 1 << 53 // rand works in floats
		ends := t.IntRange.Floats()
		lo, hi = max(ends.Lo, -exact), min(ends.Hi, exact)
	case t.Kind == model.Float && len(t.Ranges) > 0:
		lo, hi = t.Ranges[0].Lo, t.Ranges[0].Hi
	case t.Kind != model.Int && t.Kind != model.Float:
		return ""
	}
	step := rounded((hi - lo) / 10)
	if t.Kind == model.Int {
		step = max(step, 1.5)
	}
	return fmt.Sprintf("chance(%v) ? clamp(%s + %s, %s, %s) : %[2]s", chance, field.Name, random(-step, step), plain(lo), plain(hi))
}

// twoValues returns two literals that a field of a type that nowAndThen leaves alone can go between: for a list, with
// and without its last item. They are equal where there are not two.
func (s *starter) twoValues(t *model.Type) (with, without string) {
	if t.Kind == model.Bool || t.Kind == model.Int || t.Kind == model.Float || aiming(&model.Field{Type: t}) != "" {
		return "", ""
	}
	more, less := sample(t), t.Default
	switch {
	case t.Kind == model.Array && t.Fixed && t.Max > 0 && t.Max <= mostDriven:
		more = value.List(append([]value.Value{sample(t.Elem)}, less.Items()[1:]...)...)
	case t.Kind == model.Array && !t.Fixed && t.Max > 1:
		less = more
		more = value.List(sample(t.Elem), sample(t.Elem))
	case t.Kind == model.Map && t.Max > 0:
		more = value.List(value.List(sample(t.Key), sample(t.Elem)))
	case t.Kind == model.Flags:
		more = less.WithFlag(0)
	case t.Kind == model.EnumKind:
		more = value.Int((less.Int() + 1) % int64(len(t.Enum.Values)))
	}
	return s.literalOf(t, more), s.literalOf(t, less)
}

func (f File) literalOf(t *model.Type, v value.Value) string {
	yaml, _ := asLiteral(string(jsonvalue.Append(nil, t, v, jsonvalue.Names{Design: f.Design}))) // JSON is YAML
	return yaml
}

func vectorOf(t *model.Type, x, y, z string) string {
	if t.Kind == model.Vec2 {
		return "vec2(" + x + ", " + y + ")"
	}
	return "vec3(" + x + ", " + y + ", " + z + ")"
}

func random(lo, hi float64) string {
	return "rand(" + plain(rounded(lo)) + ", " + plain(rounded(hi)) + ")"
}

func plain(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

// rounded keeps four digits of a number.
func rounded(x float64) float64 {
	short, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', 4, 64), 64)
	return short
}
