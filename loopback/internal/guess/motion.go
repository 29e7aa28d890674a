package guess

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/stage"
)

// metresPerDegree is along the equator, or near enough along a meridian.
const metresPerDegree = 111_320

var (
	latitudeWords  = vocabularyOf("lat latitude")
	longitudeWords = vocabularyOf("lon lng long longitude")
	altitudeWords  = vocabularyOf("alt altitude ele elevation height")

	rotatorAxes = []string{"pitch", "yaw", "roll"}
	headings    = vocabularyOf("yaw heading hdg bearing course dir direction facing azimuth orientation o psi theta rotation rot")
	angleWords  = vocabularyOf("pitch roll angle")
	// rates mark what is an angle's speed or error rather than an angle.
	rates = vocabularyOf("rate speed velocity vel delta error accuracy input slip")
)

func (im *importer) hasGeography() bool {
	return slices.ContainsFunc(im.columns, func(c *column) bool { return latitudeWords.hasAny(c.words) })
}

func (im *importer) findPosition(all []*series) error {
	asked := im.options.Position
	if im.fieldNames[positionName] || len(asked) == 1 && asked[0] == None {
		return nil
	}
	var axes []*series
	var others []string
	if len(asked) > 0 {
		var err error
		if axes, err = im.seriesNamed(all, asked); err != nil {
			return err
		}
		if len(axes) < 2 || len(axes) > 3 || slices.ContainsFunc(axes, func(s *series) bool { return !s.isNumeric() }) {
			return stage.Mistake("a position takes two or three columns of numbers")
		}
	} else {
		axes, others = likeliestPosition(all)
	}
	if axes == nil {
		im.found(positionName, "none", others...)
		return nil
	}
	geographic := len(axes) > 1 && longitudeWords.hasAny(axes[0].words) && latitudeWords.hasAny(axes[1].words)
	f := im.add(positionName, kindsByAxes[len(axes)][0], axes...)
	if geographic {
		f.toMetres()
	}
	im.found(positionName, strings.Join(f.headers(), ", "), others...)
	im.reportUp(f)
	return nil
}

// likeliestPosition prefers a vector that is only called a position, then a place on the globe, then a vector that
// is named for something else. In a file with no names it takes the first numbers that change.
func likeliestPosition(all []*series) (axes []*series, others []string) {
	var candidates [][]*series
	vectors := slices.DeleteFunc(findVectors(all), func(v *vector) bool { return !v.mayBePosition() })
	rank := func(v *vector) int {
		if positionWords.hasAny(v.stem) {
			return min(len(v.owner()), 1)
		}
		return 2 * min(len(v.owner()), 1)
	}
	slices.SortStableFunc(vectors, func(a, b *vector) int { return rank(a) - rank(b) })
	for _, v := range vectors {
		candidates = append(candidates, v.axes)
	}
	globe := placeOnGlobe(all)
	if globe != nil {
		ahead := slices.IndexFunc(vectors, func(v *vector) bool { return rank(v) > 0 })
		if ahead < 0 {
			ahead = len(vectors)
		}
		candidates = slices.Insert(candidates, ahead, globe)
	}
	if len(candidates) == 0 {
		return firstUnnamed(all), nil
	}
	for _, other := range candidates[1:] {
		others = append(others, strings.Join((&field{axes: other}).headers(), ","))
	}
	return candidates[0], others
}

func placeOnGlobe(all []*series) (axes []*series) {
	for _, words := range []vocabulary{longitudeWords, latitudeWords, altitudeWords} {
		i := slices.IndexFunc(all, func(s *series) bool {
			return !s.taken && s.isNumeric() && words.hasAny(s.words) && !quantities.hasAny(positionWords.without(s.words))
		})
		if i < 0 {
			break
		}
		axes = append(axes, all[i])
	}
	if len(axes) < 2 || degreesIn(axes[0]) == 0 || degreesIn(axes[1]) == 0 {
		return nil
	}
	return axes
}

// degreesIn returns what one unit of a latitude or a longitude is in degrees, or 0 if it can be neither.
func degreesIn(s *series) float64 {
	largest := max(-s.lo, s.hi)
	switch {
	case largest <= 360:
		return 1
	case largest <= 180e7 && !s.fractional:
		return 1e-7 // as flight controllers write them
	}
	return 0
}

// findUnnamedRotation takes the last four columns of a file with no names for a quaternion, if they have the length 1.
func (im *importer) findUnnamedRotation(all []*series) {
	const axes = 4
	if len(all) < axes {
		return
	}
	last := all[len(all)-axes:]
	unfit := func(s *series) bool { return s.taken || !s.columns[0].Unnamed || !s.isNumeric() }
	turns := func(s *series) bool { return s.fractional }
	if !slices.ContainsFunc(last, unfit) && slices.ContainsFunc(last, turns) && isUnitLength(last) {
		im.add("rotation", model.Quat, last...)
	}
}

func firstUnnamed(all []*series) []*series {
	changing := slices.DeleteFunc(slices.Clone(all), func(s *series) bool {
		return s.taken || !s.columns[0].Unnamed || !s.isNumeric() || s.lo == s.hi || s.countsRows()
	})
	if len(changing) < 2 {
		return nil
	}
	if len(changing) == 3 {
		return changing
	}
	return changing[:2]
}

// toMetres lays a position in degrees flat, about the middle of where it goes.
func (f *field) toMetres() {
	middle := func(s *series) float64 { return math.Round((s.lo+s.hi)/2*1e4) / 1e4 }
	east, north := f.axes[0], f.axes[1]
	shrink := math.Cos(middle(north) * degreesIn(north) * math.Pi / 180)
	f.origin = []float64{middle(east), middle(north), 0}[:len(f.axes)]
	f.scale = []float64{
		math.Round(metresPerDegree*shrink) * cmp.Or(degreesIn(east), 1), metresPerDegree * cmp.Or(degreesIn(north), 1), 1,
	}[:len(f.axes)]
	f.conversion = "in metres from the middle"
}

// reportUp only suggests y. The bytes are the same either way, and the file's own axes are the least surprise.
func (im *importer) reportUp(position *field) {
	if len(position.axes) < 3 {
		return
	}
	extent := func(axis int) float64 { return position.axes[axis].hi - position.axes[axis].lo }
	switch {
	case im.spec.YUp:
		im.found("up", "y, so y and z are swapped")
	case im.options.Up == "" && position.scale == nil && 2*extent(1) < min(extent(0), extent(2)):
		im.found("up", "z, though y changes least, as a height would", "y")
	default:
		im.found("up", "z")
	}
}

func (im *importer) addVector(v *vector) {
	name, axes := nameFrom(v.stem), v.axes
	isRotation := rotationWords.hasAny(v.stem) && !rates.hasAny(v.stem) && !velocityWords.hasAny(v.stem)
	if len(v.owner()) == 0 && len(v.stem) == 1 {
		switch {
		case isRotation:
			name = "rotation"
		case velocityWords.hasAny(v.stem):
			name = "velocity"
		case name == "a":
			name = "acceleration"
		}
	}
	switch {
	case len(axes) == 4 && v.at.text == "0": // q0 is w
		im.add(cmp.Or(name, "rotation"), model.Quat, axes[1], axes[2], axes[3], axes[0])
	case len(axes) == 4:
		im.add(cmp.Or(name, "rotation"), model.Quat, axes...)
	case len(axes) == 3 && isRotation && areAngles(axes...) && (im.spec.YUp || v.at.text == "0"):
		im.add(name, model.Rotator, axes...)
	case len(axes) == 3 && isRotation && areAngles(axes...):
		im.add(name, model.Rotator, axes[1], axes[2], axes[0])
	case len(axes) == 3 && isUnitLength(axes):
		im.add(name, model.Normal, axes...)
	default:
		im.add(name, kindsByAxes[len(axes)][0], axes...)
	}
}

// findRotators groups the series whose names differ only in pitch, yaw and roll.
func (im *importer) findRotators(all []*series) {
	byName := map[string]*series{}
	for _, s := range all {
		if !s.taken && s.isNumeric() && !rates.hasAny(s.words) {
			byName[joinWords(s.words, " ")] = s
		}
	}
	for _, s := range all {
		name := joinWords(s.words, " ")
		yaw, roll := byName[strings.Replace(name, "pitch", "yaw", 1)], byName[strings.Replace(name, "pitch", "roll", 1)]
		if byName[name] == s && strings.Contains(name, "pitch") && yaw != nil && roll != nil && areAngles(s, yaw, roll) {
			stem := wordsOf(strings.Replace(name, "pitch", "", 1))
			im.add(cmp.Or(nameFrom(stem), "rotation"), model.Rotator, s, yaw, roll)
		}
	}
}

func areAngles(axes ...*series) bool {
	return !slices.ContainsFunc(axes, func(s *series) bool { return max(-s.lo, s.hi) > 720 })
}

// isAngle reports whether a lone series is an angle. A direction of only -1, 0 and 1 is none.
func isAngle(s *series) bool {
	named := headings.hasAny(s.words) || angleWords.hasAny(s.words)
	return named && !rates.hasAny(s.words) && areAngles(s) && (s.fractional || s.hi-s.lo > 16)
}

// findAngleUnit converts angles from radians, if that is what they are in. Without a stated unit they are judged
// together, since a pitch in degrees may well stay under 6.
func (im *importer) findAngleUnit() {
	var fields []*field
	small := true
	for _, f := range im.fields {
		if f.kind == model.Angle || f.kind == model.Rotator {
			fields = append(fields, f)
			small = small && !slices.ContainsFunc(f.axes, func(s *series) bool { return max(-s.lo, s.hi) > 2*math.Pi+0.01 })
		}
	}
	var units []string
	for _, f := range fields {
		stated := strings.ToLower(f.axes[0].unit) + " " + joinWords(f.axes[0].words, " ") + " "
		moves := slices.ContainsFunc(f.axes, func(s *series) bool { return s.fractional })
		radians := strings.Contains(stated, "rad ") || strings.Contains(stated, "radians") || small && moves && !strings.Contains(stated, "deg")
		if isGiven(im.options.Angles) {
			radians = im.options.Angles == "radians"
		}
		unit := "degrees"
		if radians {
			unit, f.scale, f.conversion = "radians", []float64{57.29578}, "from radians"
		}
		units = append(units, unit)
	}
	if len(units) > 0 {
		slices.Sort(units)
		im.found("angles", strings.Join(slices.Compact(units), " and "))
	}
}
