package form

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/repwright/repwright/internal/design/keys"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/internal/text/yamldoc"
)

// Range, precision and bits are three views of two settings. The file holds the first two; setting the bits
// writes the precision, or an int's range, that fills them.

const mostBits = 32 // on a slider; the boxes take any range

// firstPrecision is what a float gets with its first range: a centimetre, where lengths are in metres.
const firstPrecision = "0.01"

func number(n *yamldoc.Node) (float64, bool) {
	if n == nil {
		return 0, false
	}
	v, err := n.Float()
	return v, err == nil
}

func (b *builder) perAxis() bool { return is(child(b.effective("range"), "0"), yamldoc.List) }

// spans returns the type's range for each axis that has its own, or nil if there is no sound range.
func (b *builder) spans() []model.Range {
	pairs := []*yamldoc.Node{b.effective("range")}
	if b.perAxis() {
		pairs = pairs[0].Elements()
	}
	var spans []model.Range
	for _, pair := range pairs {
		lo, hasLo := number(child(pair, "0"))
		hi, hasHi := number(child(pair, "1"))
		if !hasLo || !hasHi || lo > hi {
			return nil
		}
		spans = append(spans, model.Range{Lo: lo, Hi: hi})
	}
	return spans
}

func (b *builder) numberRows(t keys.Kind) {
	b.rangeRows(t)
	spans := b.spans()
	if t.Kind == model.Int {
		if spans != nil {
			b.intBits(spans[0])
		}
		return
	}
	b.excluding(b.amount("precision"), "bits")
	precision, quantized := number(b.effective("precision"))
	switch {
	case !quantized || b.own("bits") != nil:
		b.keyRows("bits")
	case spans != nil && precision > 0:
		b.slider(model.RangeBits(spans, precision), 1, mostBits, "The bits of the widest axis. Moving this sets the finest precision that fits the range.",
			func(n int) ([]Edit, error) {
				precision, ok := model.FinestPrecision(spans, n)
				if !ok {
					return nil, errors.New("the range does not fit in so few bits")
				}
				return b.put(change{"precision", strconv.FormatFloat(precision, 'f', -1, 64)}), nil
			})
	default:
		b.note("With no range, the bits grow with the value.")
	}
}

func (b *builder) intBits(s model.Range) {
	lo, loErr := child(b.effective("range"), "0").Whole() // exactly, since the ends of 64 bits are no floats
	hi, hiErr := child(b.effective("range"), "1").Whole()
	if loErr != nil || hiErr != nil || !lo.IsInt64() {
		return
	}
	b.slider(hi.Sub(hi, lo).BitLen(), 1, mostBits, "Moving this sets the widest range that fits.", func(n int) ([]Edit, error) {
		r := model.WidestIntRange(s, n)
		return b.put(change{"range", fmt.Sprintf("[%d, %d]", r.Lo, r.Hi)}), nil
	})
}

func (b *builder) rangeRows(t keys.Kind) {
	help := b.spec("range").Help
	axes := t.Kind.Axes()
	whole := b.effective("range")
	hints := func(pair *yamldoc.Node) []string {
		if pair == nil || b.own("range") != nil {
			return []string{"least", "greatest"}
		}
		return []string{text(child(pair, "0")), text(child(pair, "1"))}
	}
	if !b.perAxis() {
		b.numbers(In(b.base, "range"), "Range", help, hints(whole), func(yaml string) []Edit {
			if yaml != "" && b.takes("precision") && b.effective("precision") == nil { // a range means nothing without one
				return b.put(change{"range", yaml}, change{"precision", firstPrecision}, change{"bits", ""})
			}
			return b.put(change{"range", yaml})
		})
	} else {
		for i, pair := range whole.Elements()[:min(len(whole.Items), 3)] {
			place := In(b.base, "range", strconv.Itoa(i))
			b.numbers(place, "Range of "+"xyz"[i:i+1], help, hints(pair), func(yaml string) []Edit {
				if b.own("range") == nil && yaml != "" {
					return append(b.put(change{"range", flow(whole)}), Edit{Set, place, yaml})
				}
				return replace(place)(yaml)
			})
		}
	}
	if axes < 2 || whole == nil {
		return
	}
	b.add(Row{
		Control: Check, Label: "Range per axis", Help: "A flat world needs fewer bits for z than for x and y.",
		Values: []string{strconv.FormatBool(b.perAxis())},
		Write: func(values ...string) ([]Edit, error) {
			if values[0] == "false" {
				return b.put(change{"range", flow(child(whole, "0"))}), nil
			}
			pair := flow(whole)
			return b.put(change{"range", list([]string{pair, pair, pair}[:axes]...)}), nil
		},
	})
}

// turnRows adds the bits of a type that turns: an angle, a rotator, a normal or a quat.
func (b *builder) turnRows(t keys.Kind) {
	spec := b.spec("bits")
	least, most := keys.Bits(t.Kind)
	n, _ := strconv.Atoi(spec.Default)
	given, ok := number(b.effective("bits"))
	if ok {
		n = int(given)
	}
	b.slider(n, least, most, spec.Help, func(n int) ([]Edit, error) {
		return b.put(change{"bits", strconv.Itoa(n)}), nil
	}).Place = In(b.base, "bits")
	if t.Kind == model.Angle || t.Kind == model.Rotator {
		b.note("A step is " + figure.Number(360/math.Exp2(float64(n))) + " degrees.")
	}
}

func (b *builder) slider(n, least, most int, help string, write func(int) ([]Edit, error)) *Row {
	return b.add(Row{
		Control: Slider, Label: "Bits", Help: help, Values: []string{strconv.Itoa(n)}, Hints: []string{""},
		Least: least, Most: most,
		Write: func(values ...string) ([]Edit, error) {
			n, err := strconv.Atoi(values[0])
			if err != nil || n < least || n > most {
				return nil, fmt.Errorf("give a whole number from %d to %d", least, most)
			}
			return write(n)
		},
	})
}
