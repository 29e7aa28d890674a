package wire2

import (
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/codec/wire1"
	"github.com/repwright/repwright/internal/design/model"
)

// The default codes, by symbol. They are Huffman codes for made-up distributions with heavy tails, so that they
// cost little when the expected size is wrong. docs/wire-values.md lists them, and they must never change.
var (
	// sizedCodes are for errors whose size can be foretold: about 0.5, 1, 2 and 4, once zigzagged.
	sizedCodes = [...]Code{
		builtIn(6, 6, 7, 1, 2, 3, 5, 6, 7, 8, 8, 7, 9, 9, 9, 10, 11, 10, 11, 11, 11, 11, 11, 11, 11, 11, 11, 11, 11, 11, 11, 11, 11),
		builtIn(8, 7, 8, 1, 2, 3, 5, 5, 6, 7, 8, 7, 8, 9, 10, 10, 11, 11, 12, 12, 13, 13, 13, 13, 13, 13, 12, 12, 12, 12, 12, 12, 12),
		builtIn(8, 7, 6, 1, 3, 3, 4, 5, 5, 6, 6, 5, 6, 7, 8, 9, 10, 10, 11, 11, 12, 12, 13, 13, 12, 12, 12, 12, 12, 12, 12, 12, 12),
		builtIn(8, 7, 6, 2, 3, 3, 3, 4, 4, 5, 5, 4, 5, 5, 6, 7, 8, 9, 10, 10, 11, 11, 12, 11, 12, 12, 12, 12, 12, 12, 12, 12, 12),
	}
	// wideCode is for an error of any size.
	wideCode = builtIn(6, 6, 7, 1, 3, 4, 4, 5, 5, 6, 6, 5, 6, 6, 7, 6, 7, 7, 8, 8, 9, 9, 11, 10, 12, 11, 12, 12, 12, 12, 12, 12, 12)
	// restingCode is for one component of a vector, which has probably not changed at all.
	restingCode = builtIn(5, 6, 1, 2, 4, 5, 6, 6, 7, 7, 7, 6, 7, 7, 8, 8, 8, 8, 10, 9, 10, 10, 12, 11, 12, 12, 12, 12, 12, 12, 12, 12, 12)
)

func builtIn(lengths ...uint8) Code {
	code, err := NewCode(lengths)
	if err != nil {
		panic(err)
	}
	return code
}

const (
	// maxSize is the size of error, in bits, that the last default table is for.
	maxSize = 36
	// unrangedShift is the raw bits of an error that nothing foretells, in a lane with no range.
	unrangedShift = 4
)

// defaultsKey is all that a lane's default model depends on.
type defaultsKey struct {
	shift     uint8      // the raw bits of an error that nothing foretells
	width     uint8      // the lane goes whole where its errors are expected to be about this wide; 0 for never
	code      model.Code // the design's own
	component bool       // it is one of several lanes, so it may be written without having changed
	pattern   bool       // it is the bit pattern of a float
	carriesOn bool       // one step is enough to expect another
}

// defaultsKeyOf describes the i-th lane of a type that is not an IEEE float.
func defaultsKeyOf(t *model.Type, l *state.Lane, i int) defaultsKey {
	key := defaultsKey{
		shift: unrangedShift, code: wire1.CodeOf(t, i), component: t.Kind.Components() > 1,
		carriesOn: t.Kind != model.Int || t.Predict == model.PredictLinear,
	}
	if l.Bound == state.Ranged {
		key.shift, key.width = uint8(l.Width/3), uint8(l.Width)
	}
	return key
}

// defaultModel returns the model of a lane that has no fitted one. Lanes that are alike share it.
func (c *compiler) defaultModel(key defaultsKey) *Model {
	if c.defaults[key] == nil {
		c.defaults[key] = newDefaultModel(key)
	}
	return c.defaults[key]
}

func newDefaultModel(key defaultsKey) *Model {
	sized := sizedTables(key.width)
	unknown := []*Table{{Code: wideCode, Shift: key.shift}}
	still := unknown
	switch {
	case key.component && key.pattern:
		unknown = []*Table{{Code: restingCode, Shift: key.shift}}
		still = unknown
	case key.component:
		still = []*Table{{Code: wideCode}}
	}
	m := &Model{
		Unknown: {Tables: unknown},
		Young:   {Factors: [Features]int16{Speed: 64}, Lowest: 4, Tables: sized},
		Still:   {Tables: still},
		Erratic: {Factors: [Features]int16{Speed: 64}, Tables: sized},
		Steady:  {Weights: [Inputs]int16{192, 48, 16, Unit}, Factors: [Features]int16{Speed: 18, Roughness: 46, Age: 16}, Lowest: 5, Tables: sized},
	}
	if key.carriesOn {
		m[Young] = &Rules{Weights: [Inputs]int16{Unit, 0, 0, Unit}, Factors: [Features]int16{Speed: 48}, Lowest: 5, Tables: sized}
	}
	if key.code != model.AutoCode {
		fixed := []*Table{{Code: wideCode, Shift: uint8(key.code)}}
		for _, rules := range m[Unknown:] {
			rules.Tables = fixed
		}
	}
	return m
}

// sizedTables returns a table for each level: the same one for the four levels of each bit.
func sizedTables(width uint8) (tables []*Table) {
	for size := range uint8(maxSize + 1) {
		code := min(size, uint8(len(sizedCodes)-1))
		t := &Table{Code: sizedCodes[code], Shift: size - code}
		if width > 0 && size >= width {
			t = nil
		}
		tables = append(tables, t, t, t, t)
	}
	return tables
}
