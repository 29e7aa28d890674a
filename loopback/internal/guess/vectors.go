package guess

import (
	"regexp"
	"slices"
	"strings"
)

// series is what feeds one axis of a field: a column, or in a file with a group of columns for each object, the same
// column of every group.
type series struct {
	profile
	name    string // with $id for a group's
	label   string // name without its unit and $id
	unit    string
	words   []word
	columns []*column
	taken   bool
}

func newSeries(name, label string, columns ...*column) *series {
	s := &series{profile: newProfile(), name: name, label: label, unit: columns[0].Unit, words: wordsOf(label), columns: columns}
	for _, c := range columns {
		s.add(&c.profile)
	}
	return s
}

// vector is some series whose names differ only in an axis.
type vector struct {
	stem []word
	axes []*series // x, y, and perhaps z and w; or x and z
	at   word      // the axis in the first one's label
}

const (
	positionList = "pos position loc location coord coords coordinate coordinates origin translation center centre world global p t"
	rotationList = "rot rotation q quat quaternion orientation ori euler angle angles ang r"
	velocityList = "v vel velocity speed"
)

var (
	positionWords = vocabularyOf(positionList)
	rotationWords = vocabularyOf(rotationList)
	velocityWords = vocabularyOf(velocityList)
	// quantities say what a vector measures. The other words of its name say whose it is.
	quantities = vocabularyOf(positionList, rotationList, velocityList,
		"a acc accel acceleration accelerometer angular linear local gyro gyroscope mag magnetometer force f moment torque",
		"scale size extent dir direction forward right up normal gaze look aim delta d offset input axis gravity g wind min max")
)

// axisAt is one way to see an axis in a name.
type axisAt struct {
	word
	axis int // 0 for x
}

// axesIn returns where a name may have its axis: as a word (pos_x), at the end or the start of one (vx, xpos), or as a
// number after a quantity (origin_0).
func axesIn(words []word) (found []axisAt) {
	const letters = "xyzw"
	add := func(letter byte, start int) {
		axis := strings.IndexByte(letters, letter)
		if axis >= 0 {
			found = append(found, axisAt{word{string(letter), start, start + 1}, axis})
		}
	}
	for _, w := range slices.Backward(words) {
		if len(w.text) == 1 {
			add(w.text[0], w.start)
		}
	}
	for _, w := range words {
		if len(w.text) > 1 && len(w.text) == w.end-w.start {
			add(w.text[len(w.text)-1], w.end-1)
			add(w.text[0], w.start)
		}
	}
	if len(words) > 1 && quantities[words[len(words)-2].text] {
		last := words[len(words)-1]
		axis := slices.Index([]string{"0", "1", "2", "3"}, last.text)
		if axis >= 0 {
			found = append(found, axisAt{last, axis})
		}
	}
	return found
}

// isAxis reports whether a column is plainly an axis of something.
func isAxis(c *column) bool {
	return !c.Unnamed && (slices.ContainsFunc(c.words, func(w word) bool { return w.text == "x" || w.text == "y" || w.text == "z" }) ||
		latitudeWords.hasAny(c.words) || longitudeWords.hasAny(c.words))
}

// findVectors groups the series of numbers that are not taken, in the file's order.
func findVectors(all []*series) (vectors []*vector) {
	all = slices.DeleteFunc(slices.Clone(all), func(s *series) bool { return s.taken || !s.isNumeric() })
	stemOf := func(s *series, at axisAt) string {
		return strings.ToLower(s.label[:at.start] + "\n" + s.label[at.end:])
	}
	groups := map[string]*[4]*series{}
	for _, s := range all {
		for _, at := range axesIn(s.words) {
			stem := stemOf(s, at)
			if groups[stem] == nil {
				groups[stem] = new([4]*series)
			}
			groups[stem][at.axis] = s
		}
	}
	grouped := map[*series]bool{}
	for _, s := range all {
		for _, at := range axesIn(s.words) {
			stem := stemOf(s, at)
			axes := slices.DeleteFunc(slices.Clone(groups[stem][:]), func(axis *series) bool { return axis == nil || grouped[axis] })
			if len(axes) < 4 || !isUnitLength(axes) {
				axes = slices.DeleteFunc(axes, func(axis *series) bool { return axis == groups[stem][3] })
			}
			if at.axis != 0 || len(axes) < 2 || axes[0] != s {
				continue
			}
			for _, axis := range axes {
				grouped[axis] = true
			}
			vectors = append(vectors, &vector{stem: wordsOf(s.label[:at.start] + " " + s.label[at.end:]), axes: axes, at: at.word})
		}
	}
	return vectors
}

// isUnitLength reports whether nearly every vector that is not zero has the length 1.
func isUnitLength(axes []*series) bool {
	unit, others := 0, 0
	for group, first := range axes[0].columns {
		for row := range first.values {
			square := 0.0
			for _, axis := range axes {
				if len(axis.columns) != len(axes[0].columns) {
					return false
				}
				v := axis.columns[group].values[row]
				square += v * v
			}
			switch {
			case square > 0.95 && square < 1.05:
				unit++
			case square > 0:
				others++
			}
		}
	}
	return unit > 20*others
}

// otherUnit matches the units of angles, speeds, accelerations and forces.
var otherUnit = regexp.MustCompile(`(?i)rad|deg|°|/s|s\^?-\d|^[gn]$`)

// mayBePosition reports whether a vector's name says position, or names no quantity at all. Its unit has the last word.
func (v *vector) mayBePosition() bool {
	unit := v.axes[0].unit
	if len(v.axes) == 4 || otherUnit.MatchString(unit) {
		return false
	}
	inMetres := positionWords.hasAny(v.stem) && slices.Contains([]string{"m", "cm", "mm"}, unit)
	return inMetres || !quantities.hasAny(positionWords.without(v.stem))
}

// owner returns the words that say whose vector it is.
func (v *vector) owner() []word { return quantities.without(v.stem) }
