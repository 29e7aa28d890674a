package typescript

import (
	"regexp"
	"slices"
	"strings"

	"github.com/repwright/repwright/export/internal/clientcode"
	"github.com/repwright/repwright/internal/design/model"
)

// features holds the constants of runtime/uses.ts, by name. One that is missing is false.
type features map[string]bool

var featureLine = regexp.MustCompile(`const (\w+) = true as boolean;`)

// featureKinds gives, for each feature that depends only on the kinds of a design's types, the kinds that need it.
var featureKinds = map[string][]model.Kind{
	"USES_CUSTOM_TYPES": {model.Custom},
	"USES_LISTS":        {model.Array, model.Map, model.Bytes},
	"USES_NAMES":        {model.EnumKind, model.Flags, model.ClassKind},
	"USES_ONEOFS":       {model.OneOf},
	"USES_VECTORS":      {model.Vec2, model.Vec3, model.Rotator, model.Normal, model.Quat},
	"USES_PARTS": {
		model.Vec2, model.Vec3, model.Rotator, model.Normal, model.Quat, model.Array, model.Flags, model.Map, model.OneOf,
	},
	"READS_ANGLES":       {model.Angle, model.Rotator},
	"READS_CUSTOM_TYPES": {model.Custom},
	"READS_DIRECTIONS":   {model.Normal, model.Quat},
	"READS_LISTS":        {model.Array, model.Map},
	"READS_ONEOFS":       {model.OneOf},
	"READS_REFERENCES":   {model.Ref},
	"READS_SETS":         {model.Flags, model.ClassKind},
}

// featuresOf returns what a design's client needs to play with a server of the same design.
func featuresOf(d *model.Design) features {
	used := features{}
	used.note("READS_FITTED", len(d.Fitted) > 0)
	for _, c := range d.Classes {
		used.noteFields(clientcode.Received(c.OwnFields()))
		used.note("USES_INPUTS", c.Input() != nil)
		for _, call := range c.OwnCalls() {
			used.note("USES_CALLS_TO_CLIENT", call.To != model.ToServer)
		}
	}
	for _, t := range clientcode.Types(d) {
		for _, s := range t.Structs() {
			used.noteFields(s.Fields)
		}
		for name, kinds := range featureKinds {
			used.note(name, slices.Contains(kinds, t.Kind))
		}
		isFloat := t.Kind == model.Float || t.Kind == model.Vec2 || t.Kind == model.Vec3
		used.note("READS_IEEE_FLOATS", isFloat && t.Precision == 0)
		used.note("READS_GRIDS", isFloat && t.Precision != 0)
	}
	return used
}

func (used features) note(name string, needed bool) { used[name] = used[name] || needed }

func (used features) noteFields(fields []*model.Field) {
	for _, f := range fields {
		used.note("USES_NOTIFY", f.Notify)
		used.note("USES_SIMULATE", f.Simulate != nil)
		used.note("USES_MOTION", f.Smooth || f.Simulate != nil)
		used.note("READS_ACCURACY", f.Accuracy != nil)
		used.note("READS_EXPRESSIONS", f.If != nil || f.Else != nil || f.Derive != nil || f.Simulate != nil)
	}
}

// withFeatures sets the constants of runtime/uses.ts, in some code, to what a design needs. A design with a version reads
// everything, since a later server may use it.
func withFeatures(code string, d *model.Design) string {
	used := featuresOf(d)
	return featureLine.ReplaceAllStringFunc(code, func(line string) string {
		name := featureLine.FindStringSubmatch(line)[1]
		if used[name] || d.Version > 0 && strings.HasPrefix(name, "READS_") {
			return line
		}
		return strings.Replace(line, "true", "false", 1)
	})
}
