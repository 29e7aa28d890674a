package typescript

import (
	"slices"

	"github.com/repwright/repwright/export/internal/clientcode"
	"github.com/repwright/repwright/internal/design/model"
)

// feature is a part of the runtime that not every schema needs, by its name in runtime/features.ts.
type feature string

const (
	customTypes  feature = "loadCustoms"
	lists        feature = "listSteps"
	directions   feature = "directionNumbers"
	sets         feature = "setNumbers"
	ieeeFloats   feature = "floatNumbers"
	expressions  feature = "formulas"
	fitted       feature = "readFitted"
	inputs       feature = "takeInputs"
	pages        feature = "expectPages"
	accuracy     feature = "accuracy"
	simulation   feature = "simulationOf"
	versions     feature = "matchClass"
	partVersions feature = "convertParts"
	skipping     feature = "skipCustom"
	smoothing    feature = "smoothed"
	motion       feature = "motionOf"
)

// readsServer holds the features that a design with a version always needs, since a later server may use them.
var readsServer = []feature{skipping, lists, directions, sets, ieeeFloats, expressions, fitted, accuracy, pages, versions}

// servesGame holds the features that depend only on the client's own design.
var servesGame = []feature{customTypes, inputs, simulation, smoothing, motion, partVersions}

// kindsWithParts are those that runtime/parts.ts maps between versions.
var kindsWithParts = []model.Kind{
	model.Vec2, model.Vec3, model.Rotator, model.Normal, model.Quat, model.Array, model.Flags, model.Map, model.OneOf,
}

// unusedFeatures returns what a design's client can do without.
func unusedFeatures(d *model.Design) []feature {
	used := map[feature]bool{fitted: len(d.Fitted) > 0}
	for _, f := range readsServer {
		used[f] = used[f] || d.Version > 0
	}
	noteFields := func(fields []*model.Field) {
		for _, f := range fields {
			used[simulation] = used[simulation] || f.Simulate != nil
			used[smoothing] = used[smoothing] || f.Smooth
			used[accuracy] = used[accuracy] || f.Accuracy != nil
			used[expressions] = used[expressions] || f.If != nil || f.Else != nil || f.Derive != nil || f.Simulate != nil
		}
	}
	for _, c := range d.Classes {
		noteFields(clientcode.Received(c.OwnFields()))
		used[inputs] = used[inputs] || c.Input() != nil
	}
	for _, t := range clientcode.Types(d) {
		for _, s := range t.Structs() {
			noteFields(s.Fields)
		}
		isFloat := t.Kind == model.Float || t.Kind == model.Vec2 || t.Kind == model.Vec3
		used[ieeeFloats] = used[ieeeFloats] || isFloat && t.Precision == 0
		used[partVersions] = used[partVersions] || d.Version > 0 && slices.Contains(kindsWithParts, t.Kind)
		used[customTypes] = used[customTypes] || t.Kind == model.Custom
		used[sets] = used[sets] || t.Kind == model.Flags || t.Kind == model.ClassKind
		used[lists] = used[lists] || t.Kind == model.Array || t.Kind == model.Map
		used[directions] = used[directions] || t.Kind == model.Normal || t.Kind == model.Quat
	}
	used[motion] = used[smoothing] || used[simulation]
	// These come with a file that the others import, and an export must hold nothing that is unused.
	used[smoothing] = used[smoothing] || used[simulation] || used[inputs]
	used[skipping] = used[skipping] || used[customTypes]
	return slices.DeleteFunc(slices.Concat(readsServer, servesGame), func(f feature) bool { return used[f] })
}
