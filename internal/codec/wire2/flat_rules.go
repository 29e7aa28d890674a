package wire2

import (
	"cmp"
	"math"

	"github.com/repwright/repwright/internal/codec/state"
)

// Flats makes the Flat of each class of a schema when it is first needed. Those of one Flats share their tables, and
// one goroutine.
type Flats struct {
	schema  *Schema
	classes []*Flat
	rules   map[*Rules]*flatRules
	tables  map[*Table]*flatTable
}

// NewFlats returns a Flats that has made none yet.
func (s *Schema) NewFlats() *Flats {
	return &Flats{s, make([]*Flat, len(s.Classes)), map[*Rules]*flatRules{}, map[*Table]*flatTable{}}
}

// Class returns the Flat of the class with that index, or nil if the class has more than 64 fields.
func (f *Flats) Class(index int) *Flat {
	if f.classes[index] == nil {
		f.add(index)
	}
	return f.classes[index]
}

func (f *Flats) add(index int) {
	c := f.schema.Classes[index]
	if len(c.Fields) > 64 {
		return
	}
	flat := &Flat{class: c, words: make([]flatWord, c.Layout.Words), fields: make([]flatField, len(c.Fields))}
	for _, i := range c.Layout.Sent {
		part := &c.Fields[i]
		if part.Blobs > 0 {
			flat.blobby = append(flat.blobby, i)
			continue
		}
		words := flat.words[part.Word:][:part.Words]
		for j := range words {
			words[j].field = 1 << i
		}
		coder, ok := part.Coder.(*numbers)
		if !ok {
			continue
		}
		flat.fields[i].lanes = words
		for j := range words {
			l := &coder.lanes[j]
			words[j].lane, words[j].unused, words[j].wholeBits = l, l.unused, uint32(l.Width)
			flat.fields[i].wide = flat.fields[i].wide || l.Bound != state.Ranged || l.Width > stepBits
			for regime := Unknown; regime <= Steady; regime++ {
				rules := f.rulesOf(l.model[regime])
				words[j].rules[regime] = rules
				if j > 0 && rules.factors[Sibling] != 0 {
					words[j-1].informs = true
				}
			}
		}
	}
	f.classes[index] = flat
}

// flatRules is Rules, ready for codeLanes.
type flatRules struct {
	weights  [stepCount]int64
	factors  [Features]int64
	lowest   int64 // makes the sum of factors 128 times the index of a table
	offset   int64 // does so where floatEighths stands for eighthBits
	last     int64 // the index of the last table
	tables   []*flatTable
	literals []Literal
}

func (f *Flats) rulesOf(rules *Rules) *flatRules {
	made := f.rules[rules]
	if made != nil {
		return made
	}
	made = &flatRules{}
	f.rules[rules] = made
	if rules == nil {
		rules = &Rules{Tables: []*Table{nil}}
	}
	for i := range made.weights {
		made.weights[i] = int64(rules.Weights[i])
	}
	for i := range made.factors {
		made.factors[i] = int64(rules.Factors[i])
	}
	made.lowest = -int64(rules.Lowest) << 7
	made.offset = made.lowest - floatEighths(0)*(made.factors[Speed]+made.factors[Roughness]+made.factors[Sibling])
	made.last, made.literals = int64(len(rules.Tables)-1), rules.Literals
	for _, t := range rules.Tables {
		if f.tables[t] == nil { // rules that share a table have no literals
			f.tables[t] = newFlatTable(t, len(rules.Literals))
		}
		made.tables = append(made.tables, f.tables[t])
	}
	return made
}

// smallClassCount is a power of two that is above every class in smallClasses.
const smallClassCount = 32

// smallClasses holds the class of each small error that has no raw bits of its table.
var smallClasses = func() (classes [1 << 13]uint8) {
	for err := range classes {
		class, _ := Classify(uint64(err), 0)
		classes[err] = uint8(class)
	}
	return classes
}()

// flatTable is a Table, with the whole code of each small class of error worked out.
type flatTable struct {
	shift                   uint
	wholeLength, sameLength uint // of those symbols; very long for one that has no code
	classes                 [smallClassCount]flatClass
}

// maxFlatLength is the most bits of a flatClass.
const maxFlatLength = 32

// flatClass gives an error's symbol and raw bits as err<<symbolLength + bias, modulo 2^32.
type flatClass struct {
	bias         uint32
	length       uint16 // with the raw bits; noCode if the class has none, or takes more than maxFlatLength
	symbolLength uint8
	contested    bool // a literal or SameSymbol may be shorter
}

const noCode = math.MaxUint16

// newFlatTable takes nil for the table of a lane that goes whole.
func newFlatTable(t *Table, literals int) *flatTable {
	if t == nil {
		t = &Table{}
	}
	made := &flatTable{shift: uint(t.Shift), wholeLength: t.length(WholeSymbol), sameLength: cmp.Or(t.length(SameSymbol), noCode)}
	least := uint32(0) // of the class's errors, without the table's raw bits
	for class := range made.classes {
		_, extra := Classify(uint64(least), 0)
		symbol := FirstLiteral + literals + class
		length := t.length(symbol) + made.shift + extra
		made.classes[class].length = noCode
		if t.length(symbol) > 0 && length <= maxFlatLength {
			bias := uint32(t.words[symbol]) - least<<(made.shift+t.length(symbol))
			made.classes[class] = flatClass{bias, uint16(length), t.Lengths[symbol], literals > 0 || made.sameLength < length}
		}
		least += 1 << extra
	}
	return made
}
