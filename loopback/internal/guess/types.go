package guess

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/repwright/repwright/internal/design/keys/limit"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/figure"
)

var boolWords = vocabularyOf("true false yes no")

// kindOf returns the type for a field that one series feeds.
func kindOf(s *series) model.Kind {
	texts := slices.Collect(maps.Keys(s.distinct))
	isFlag := s.numbers == 0 || !s.fractional && s.lo >= 0 && s.hi <= 1
	switch {
	case isFlag && s.clocks == 0 && (s.texts > 0 || s.lo < s.hi) &&
		!slices.ContainsFunc(texts, func(text string) bool { return !boolWords[strings.ToLower(text)] }):
		return model.Bool
	case s.isNumeric() && isAngle(s):
		return model.Angle
	case s.isNumeric() && s.fractional:
		return model.Float
	case s.isNumeric() && max(-s.lo, s.hi) < math.MaxInt64:
		return model.Int
	case s.numbers+s.clocks == 0 && len(texts) > 0 && len(texts)+len(s.absent) <= mostEnumValues && !slices.ContainsFunc(texts, cannotNameValue):
		return model.EnumKind
	}
	return model.String
}

func cannotNameValue(text string) bool {
	const longest = 40 // bytes; more is a sentence
	return len(text) > longest || strings.ContainsFunc(text, unicode.IsControl)
}

// fitType chooses the options of a field's type, so that it holds every value of the file.
func (im *importer) fitType(f *field) {
	s := f.axes[0]
	f.summary = f.kind.String()
	switch f.kind {
	case model.Int:
		if !s.huge {
			lo, hi := widen(math.Round(s.lo), math.Round(s.hi), 1)
			f.options = []string{fmt.Sprintf("range: [%s, %s]", decimal(lo), decimal(hi))}
			f.summary += fmt.Sprintf(", %s to %s", decimal(lo), decimal(hi))
		}
	case model.Float, model.Vec2, model.Vec3:
		im.fitNumbers(f)
	case model.String:
		f.options = []string{"max: " + decimal(min(figure.Round(float64(max(s.longest, 1))), limit.TextBytes))}
	case model.EnumKind:
		f.enum = slices.Sorted(maps.Keys(s.distinct))
		for _, word := range slices.Sorted(maps.Keys(s.absent)) {
			if !slices.Contains(im.spec.Missing, word) {
				f.enum = append(f.enum, word)
			}
		}
		f.summary = "one of " + brief(f.enum)
	case model.Bool, model.Angle, model.Rotator, model.Normal, model.Quat, model.Flags, model.Bytes, model.Array,
		model.Map, model.StructKind, model.OneOf, model.Ref, model.ClassKind, model.Custom: // the other kinds hold any value as they are
	}
}

func (im *importer) fitNumbers(f *field) {
	var values, los, his []float64
	extent := 0.0
	for i := range f.axes {
		axis := im.axisOf(f, i)
		s := f.axes[axis]
		lo, hi := s.lo, s.hi
		if f.scale != nil {
			lo, hi = (lo-f.origin[axis])*f.scale[axis], (hi-f.origin[axis])*f.scale[axis]
		}
		values = append(values, known(s.columns...)...)
		los, his, extent = append(los, lo), append(his, hi), max(extent, hi-lo)
	}
	largest := max(-slices.Min(los), slices.Max(his))
	step, origin := grid(distinct(values)), "on a grid of"
	if step == 0 || f.scale != nil || extent/step > mostSteps {
		step, origin = usefulStep(extent, largest), "rounded to"
		if f.name == positionName && extent < 1e6 {
			step = min(step, 0.01)
		}
	}
	if largest > limit.Length/2 || largest/step > limit.Steps/2 {
		f.options = []string{"bits: 64"}
		return
	}
	var ranges []string
	for i := range los {
		lo, hi := widen(los[i], his[i], step)
		ranges = append(ranges, fmt.Sprintf("[%s, %s]", decimal(lo), decimal(hi)))
	}
	f.options = []string{"range: " + ranges[0], "precision: " + decimal(step)}
	if len(ranges) > 1 {
		f.options[0] = "range: [" + strings.Join(ranges, ", ") + "]"
	}
	f.summary += fmt.Sprintf(", %s %s", origin, decimal(step))
}

// widen moves the ends of a range out to round numbers, by about a twentieth of it. It is at least a step wide.
func widen(lo, hi, step float64) (float64, float64) {
	round := max(step, figure.Round(max(hi-lo, step)/40))
	wideLo, wideHi := math.Floor(lo/round)*round, math.Ceil(hi/round)*round
	return wideLo, max(wideHi, wideLo+step)
}

// decimal writes a number without an exponent, and without the error that arithmetic left in its last digits.
func decimal(v float64) string {
	if v != math.Trunc(v) {
		v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'g', 15, 64), 64) // it reads what was just written
	}
	return strconv.FormatFloat(v+0, 'f', -1, 64)
}
