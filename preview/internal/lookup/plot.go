package lookup

import (
	"math"
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/preview/internal/store"
)

// maxCurves is how many of a field's numbers are plotted.
const maxCurves = 8

// plot gathers one field's numbers on both sides, a sample for each tick.
type plot struct {
	plottable []string
	field     *model.Field // nil if the class has no field to plot
	numbers   []number
	curves    []insight.Curve
	errors    []float64
	estimates insight.Estimates
}

// number is one number within a field.
type number struct {
	name string
	path model.Path
	axis int
}

// newPlot plots the wanted field if it can, or else the position, or else the first that has numbers. wanted may be nil.
func newPlot(class *model.Class, wanted *model.Field) (p plot) {
	for _, f := range class.Fields {
		numbers := numbersOf(model.Path{f}, "")
		if len(numbers) == 0 {
			continue
		}
		p.plottable = append(p.plottable, f.Name)
		isPosition := len(class.Position) > 0 && class.Position[0].Index == f.Index
		if p.field == nil || f == wanted || isPosition && p.field != wanted {
			p.field, p.numbers = f, numbers[:min(len(numbers), maxCurves)]
		}
	}
	for _, n := range p.numbers {
		p.curves = append(p.curves, insight.Curve{Name: n.name})
	}
	return p
}

func numbersOf(path model.Path, name string) (numbers []number) {
	t := path[len(path)-1].Type
	join := func(part string) string { return strings.TrimPrefix(name+"."+part, ".") }
	axes := []string{"x", "y", "z", "w"}
	if t.Kind == model.Rotator {
		axes = []string{"pitch", "yaw", "roll"}
	}
	switch {
	case t.Kind == model.StructKind:
		for _, member := range t.Struct.Fields {
			numbers = append(numbers, numbersOf(append(slices.Clone(path), member), join(member.Name))...)
		}
	case t.Kind == model.Array || t.Kind == model.Map:
		numbers = append(numbers, number{name: join("length"), path: path})
	case t.Kind.Axes() > 1:
		for axis := range t.Kind.Axes() {
			numbers = append(numbers, number{join(axes[axis]), path, axis})
		}
	case t.Kind.Axes() == 1 || t.Kind == model.Int || t.Kind == model.Bool || t.Kind == model.EnumKind:
		numbers = append(numbers, number{name: name, path: path})
	}
	return numbers
}

// of returns the number among an object's fields, or NaN if there are none.
func (n number) of(fields []value.Value) float64 {
	if len(fields) == 0 {
		return math.NaN()
	}
	v, kind := stage.Get(fields, n.path), n.path[len(n.path)-1].Type.Kind
	switch {
	case kind == model.Array || kind == model.Map:
		return float64(len(v.Items()))
	case kind.Axes() > 0:
		return v.Axis(n.axis)
	default:
		return float64(v.Int())
	}
}

// sample adds the tick with that index. Either side may lack the object.
func (p *plot) sample(index int, o *store.Object, c *store.Copy) {
	if p.field == nil {
		return
	}
	var server, client []value.Value
	if o != nil {
		server = o.Game
	}
	if o != nil && p.field.Derive != nil {
		server = o.State
	}
	if c != nil && !p.field.Local {
		client = c.Visible()
	}
	for i, n := range p.numbers {
		p.curves[i].Server = put(p.curves[i].Server, index, n.of(server))
		p.curves[i].Client = put(p.curves[i].Client, index, n.of(client))
	}
	distance := math.NaN()
	if server != nil && client != nil {
		distance = state.Distance(p.field.Type, server[p.field.Index], client[p.field.Index])
	}
	if p.field.Type.Kind.Axes() > 0 {
		p.errors = put(p.errors, index, distance)
	}
}

func (p *plot) estimated() bool { return p.field != nil && p.field.Accuracy != nil }

func (p *plot) sampleEstimate(index int, e insight.Estimate) {
	if e.Bound > 0 {
		p.estimates.Errors, p.estimates.Bounds = put(p.estimates.Errors, index, e.Error), put(p.estimates.Bounds, index, e.Bound)
	}
}

// put appends a sample at an index, with NaN for any that were skipped.
func put(samples []float64, index int, sample float64) []float64 {
	for len(samples) < index {
		samples = append(samples, math.NaN())
	}
	return append(samples, sample)
}

// addTo shares the samples, which are only ever appended to.
func (p *plot) addTo(h *insight.History) {
	h.Plottable, h.Curves, h.Errors, h.Estimates = p.plottable, slices.Clone(p.curves), p.errors, p.estimates
	if p.field != nil {
		h.Field = p.field.Name
	}
}
