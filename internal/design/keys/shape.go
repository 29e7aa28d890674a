package keys

import (
	"fmt"
	"math"

	"github.com/repwright/repwright/internal/design/keys/limit"
)

// Form is the sort of value that a key holds.
type Form uint8

// The forms.
const (
	AnyForm        Form = iota // any YAML
	TextForm                   // free text
	NameForm                   // the name of something in the design
	BoolForm                   // true or false
	WholeForm                  // a whole number from Min to Max, and one of Choices if there are any
	NumberForm                 // a number from Min to Max
	TimeForm                   // such as 50ms
	ShareForm                  // such as 2%
	BitRateForm                // such as 256kbit
	ChoiceForm                 // one of Choices
	ExpressionForm             // an expression
	ConditionForm              // a preset or an expression
	TupleForm                  // a list of numbers, with one of Lengths
	ListForm                   // a list of Parts[0]
	EntriesForm                // a map from names of the file's own choosing to Parts[0]
	MapForm                    // the Map called MapName
	EitherForm                 // any of Parts
)

// Shape is what a key holds, with its bounds.
type Shape struct {
	Form     Form
	Min, Max float64
	AboveMin bool // NumberForm, TimeForm: Min itself is not allowed
	Choices  []string
	Lengths  []int
	Parts    []Shape
	MapName  string // a name and not a pointer, since a type can hold a type
}

// The shapes that have no parameters.
var (
	Any        = Shape{Form: AnyForm}
	Text       = Shape{Form: TextForm}
	Name       = Shape{Form: NameForm}
	Bool       = Shape{Form: BoolForm}
	Share      = Shape{Form: ShareForm}
	BitRate    = Shape{Form: BitRateForm}
	Expression = Shape{Form: ExpressionForm}
	Condition  = Shape{Form: ConditionForm}

	Time   = Shape{Form: TimeForm}
	Period = Shape{Form: TimeForm, AboveMin: true}

	AnyWhole    = Shape{Form: WholeForm, Min: math.Inf(-1), Max: math.Inf(1)}
	Coordinate  = Between(-limit.Length, limit.Length)
	NotNegative = Between(0, limit.Length)
	Positive    = Shape{Form: NumberForm, Max: limit.Length, AboveMin: true}

	Point = Tuple(2, 3)
)

// Whole is a whole number from lo to hi.
func Whole(lo, hi int) Shape { return Shape{Form: WholeForm, Min: float64(lo), Max: float64(hi)} }

// Between is a number from lo to hi.
func Between(lo, hi float64) Shape { return Shape{Form: NumberForm, Min: lo, Max: hi} }

// Choice is one of some words.
func Choice(words ...string) Shape { return Shape{Form: ChoiceForm, Choices: words} }

// Tuple is a list of numbers that has one of these lengths.
func Tuple(lengths ...int) Shape { return Shape{Form: TupleForm, Lengths: lengths} }

// ListOf is a list of items of one shape.
func ListOf(item Shape) Shape { return Shape{Form: ListForm, Parts: []Shape{item}} }

// OneOrMore is a list, or one item without the brackets.
func OneOrMore(item Shape) Shape { return Either(item, ListOf(item)) }

// EntriesOf is a map from names of the file's own choosing to values of one shape.
func EntriesOf(entry Shape) Shape { return Shape{Form: EntriesForm, Parts: []Shape{entry}} }

// Nested is the Map that has this Name.
func Nested(name string) Shape { return Shape{Form: MapForm, MapName: name} }

// Either is any of some shapes.
func Either(shapes ...Shape) Shape { return Shape{Form: EitherForm, Parts: shapes} }

// Map returns the Map that the shape is or can be, or nil.
func (s Shape) Map() *Map {
	if s.Form == MapForm {
		return Named(s.MapName)
	}
	if s.Form == EitherForm {
		for _, part := range s.Parts {
			if part.Form == MapForm {
				return part.Map()
			}
		}
	}
	return nil
}

// words returns what a file calls some of the model's constants.
func words[T fmt.Stringer](constants ...T) []string {
	names := make([]string, len(constants))
	for i, constant := range constants {
		names[i] = constant.String()
	}
	return names
}

// choiceUpTo is one of the model's constants from 0 to last. The index of a choice is its constant.
func choiceUpTo[T interface {
	~uint8
	fmt.Stringer
}](last T) Shape {
	var names []string
	for constant := T(0); constant <= last; constant++ {
		names = append(names, constant.String())
	}
	return Choice(names...)
}
