package typescript

import (
	"slices"

	"github.com/repwright/repwright/export/internal/clientcode"
	"github.com/repwright/repwright/internal/design/model"
)

// feature is a part of the runtime that not every schema needs, by its name in runtime/features.ts.
type feature string

const (
	customTypes feature = "loadCustoms"
	lists       feature = "listSteps"
	directions  feature = "directionNumbers"
	ieeeFloats  feature = "floatNumbers"
	expressions feature = "readTree"
	fitted      feature = "readFitted"
	inputs      feature = "takeInputs"
	pages       feature = "expectPages"
	versions    feature = "matchClass"
)

// unusedFeatures returns what a design's client can do without. One with a version must read whatever a later server
// may send.
func unusedFeatures(d *model.Design) (unused []feature) {
	if !slices.ContainsFunc(d.Classes, func(c *model.Class) bool { return c.Input() != nil }) {
		unused = append(unused, inputs)
	}
	if d.Version > 0 {
		return unused
	}
	used := map[feature]bool{fitted: len(d.Fitted) > 0}
	noteFields := func(fields []*model.Field) {
		for _, f := range fields {
			used[expressions] = used[expressions] || f.If != nil || f.Else != nil || f.Derive != nil || f.Simulate != nil
		}
	}
	for _, c := range d.Classes {
		noteFields(clientcode.Received(c.OwnFields()))
	}
	for _, t := range clientcode.Types(d) {
		for _, s := range t.Structs() {
			noteFields(s.Fields)
		}
		isFloat := t.Kind == model.Float || t.Kind == model.Vec2 || t.Kind == model.Vec3
		used[ieeeFloats] = used[ieeeFloats] || isFloat && t.Precision == 0
		used[customTypes] = used[customTypes] || t.Kind == model.Custom
		used[lists] = used[lists] || t.Kind == model.Array || t.Kind == model.Map
		used[directions] = used[directions] || t.Kind == model.Normal || t.Kind == model.Quat
	}
	all := []feature{customTypes, lists, directions, ieeeFloats, expressions, fitted, pages, versions}
	return append(unused, slices.DeleteFunc(all, func(f feature) bool { return used[f] })...)
}
