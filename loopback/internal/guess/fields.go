package guess

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/text/suggest"
)

const positionName = "position"

// field is a field of the design, and what feeds it.
type field struct {
	name string
	kind model.Kind
	axes []*series
	// An axis gets (cell - origin) x scale. Either may be nil.
	origin, scale []float64
	conversion    string // what they do, for people

	options []string // of its type, as YAML
	enum    []string
	summary string // its type, for people
}

func (f *field) headers() (names []string) {
	for _, axis := range f.axes {
		names = append(names, axis.name)
	}
	return names
}

// findFields takes what the options name first, then the position, the other vectors and rotations, and the rest.
func (im *importer) findFields() error {
	ignored, err := im.named(im.options.Ignore)
	if err != nil {
		return err
	}
	for _, c := range ignored {
		if !c.played {
			c.claim("left out, as asked", false)
		}
	}
	all := im.findSeries()
	for _, asked := range im.options.Fields {
		if err := im.addAsked(all, asked); err != nil {
			return err
		}
	}
	if len(im.options.Position) == 0 {
		im.findUnnamedRotation(all)
	}
	if err := im.findPosition(all); err != nil {
		return err
	}
	for _, v := range findVectors(all) {
		im.addVector(v)
	}
	im.findRotators(all)
	for _, s := range all {
		if !s.taken {
			im.addSingle(s)
		}
	}
	if len(im.fields) == 0 {
		return im.table.Fault("no column is left to play, beside the time and the id")
	}
	im.listMissing()
	im.findAngleUnit()
	for _, f := range im.fields {
		im.describe(f)
	}
	return nil
}

// add makes a field, under a name that is valid and not yet used.
func (im *importer) add(name string, kind model.Kind, axes ...*series) *field {
	const longest = 100 // bytes, which leaves room for a number
	name = strings.ToValidUTF8(name[:min(len(name), longest)], "")
	if name == "" || unicode.IsDigit([]rune(name)[0]) || slices.Contains([]string{"net", "client", "self"}, name) {
		name = "value_" + name
	}
	stem := strings.TrimSuffix(name, "_")
	name = stem
	for n := 2; im.fieldNames[name]; n++ {
		name = stem + "_" + strconv.Itoa(n)
	}
	f := &field{name: name, kind: kind, axes: axes}
	for _, axis := range axes {
		axis.taken = true
	}
	im.fields, im.fieldNames[name] = append(im.fields, f), true
	return f
}

// nameFrom makes a name for a field that is not the position.
func nameFrom(words []word) string {
	name := joinWords(words, "_")
	if name == positionName {
		return "position_value" // as a player's position in a team
	}
	return name
}

// kindsByAxes holds the types that may be asked for, by their number of columns. The first is the default.
var kindsByAxes = [][]model.Kind{
	1: {model.Float, model.Int, model.Angle, model.Bool, model.String},
	2: {model.Vec2},
	3: {model.Vec3, model.Rotator, model.Normal},
	4: {model.Quat},
}

// addAsked adds a field that the options name.
func (im *importer) addAsked(all []*series, asked AskedField) error {
	name, kindName := asked.Name, asked.Type
	if name == "" || len(asked.Columns) == 0 {
		return stage.Mistake("a field needs a name and at least one column")
	}
	axes, err := im.seriesNamed(all, asked.Columns)
	if err != nil {
		return err
	}
	if len(axes) >= len(kindsByAxes) {
		return stage.Mistake("%s: no type takes %d columns", name, len(axes))
	}
	kinds := kindsByAxes[len(axes)]
	chosen := slices.IndexFunc(kinds, func(k model.Kind) bool { return k.String() == kindName })
	kind := kinds[max(chosen, 0)]
	switch {
	case chosen < 0 && kindName != "":
		return stage.Mistake("%s: with that many columns the type is one of %v, not %s", name, kinds, kindName)
	case chosen < 0 && len(axes) == 1:
		kind = kindOf(axes[0])
	case kind != model.String && kind != model.Bool && slices.ContainsFunc(axes, func(s *series) bool { return !s.isNumeric() }):
		return stage.Mistake("%s: a %s needs columns of numbers", name, kind)
	}
	im.add(name, kind, axes...)
	return nil
}

func (im *importer) seriesNamed(all []*series, names []string) (found []*series, err error) {
	for _, name := range names {
		name = strings.TrimSpace(name)
		i := slices.IndexFunc(all, func(s *series) bool { return s.name == name })
		if i >= 0 {
			found = append(found, all[i])
			continue
		}
		if strings.Contains(name, model.IDMark) {
			return nil, stage.Mistake("no columns are named %q%s", name, suggest.Hint(name, (&field{axes: all}).headers()))
		}
		column, err := im.table.Find(name)
		if err != nil {
			return nil, stage.Mistake("%v", err)
		}
		c := im.byTable[column]
		i = slices.IndexFunc(all, func(s *series) bool { return s.name == c.Name })
		if i >= 0 {
			found = append(found, all[i])
		} else {
			found = append(found, newSeries(c.Name, c.Label, c))
		}
	}
	return found, nil
}

func (im *importer) addSingle(s *series) {
	var reason string
	switch {
	case s.filled() == 0:
		reason = "it is empty"
	case s.clocks > 0 && s.isClock():
		reason = "another time"
	case s.countsRows():
		reason = "it counts the rows"
	default:
		im.add(nameFrom(s.words), kindOf(s), s)
		return
	}
	for _, c := range s.columns {
		c.claim("left out: "+reason, false)
	}
}

// countsRows reports whether a series is a spreadsheet's or a data frame's row numbers.
func (s *series) countsRows() bool {
	c := s.columns[0]
	if !c.Unnamed && len(countWords.without(s.words)) > 0 && !strings.HasPrefix(s.label, "Unnamed") {
		return false
	}
	return s.numbers > 2 && !s.fractional && s.hi-s.lo == float64(len(c.values)-1) && slices.IsSorted(c.values)
}

// listMissing gathers the words that stand for no value in the columns that are played.
func (im *importer) listMissing() {
	missing := map[string]bool{}
	for _, c := range im.ids {
		maps.Copy(missing, c.absent)
	}
	for _, f := range im.fields {
		for _, axis := range f.axes {
			if f.kind == model.String || f.kind == model.EnumKind {
				continue // there, None may well be a value
			}
			maps.Copy(missing, axis.absent)
			if f.kind != model.Bool {
				maps.Copy(missing, axis.distinct)
			}
		}
	}
	im.spec.Missing = slices.Sorted(maps.Keys(missing))
}

// describe works out a field's type, and tells its columns what they were taken for.
func (im *importer) describe(f *field) {
	im.fitType(f)
	for i, axis := range f.axes {
		use := f.name
		switch {
		case f.kind == model.Rotator:
			use += "." + rotatorAxes[i]
		case len(f.axes) > 1:
			use += "." + string("xyzw"[im.axisOf(f, i)])
		}
		use += ": " + f.summary
		if f.conversion != "" {
			use += ", " + f.conversion
		}
		for _, c := range axis.columns {
			if c.played {
				c.claim(fmt.Sprintf("%s; %s", c.use, use), true)
			} else {
				c.claim(use, true)
			}
		}
	}
}

// axisOf returns the axis of a field that its i-th column feeds, and the other way round.
func (im *importer) axisOf(f *field, i int) int {
	if im.spec.YUp && len(f.axes) > 2 && f.kind != model.Rotator {
		return []int{0, 2, 1, 3}[i]
	}
	return i
}

func (im *importer) className() string { return cmp.Or(im.options.Class, "Body") }
