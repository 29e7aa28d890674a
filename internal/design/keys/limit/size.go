package limit

import (
	"fmt"

	"github.com/repwright/repwright/internal/design/model"
)

// Size is how large a type is once it is spelled out. A few lines of nested structs can stand for billions of values,
// so each type is measured before anything of that size is made.
type Size struct {
	Depth      int
	Flat, Full int64 // as FlatValues and FullValues count
}

// Measure returns a type's size, given those of the types inside it.
func Measure(t *model.Type, sizeOf func(inner *model.Type) Size) Size {
	var s Size
	for _, inner := range t.Inner() {
		in := sizeOf(inner)
		s = Size{max(s.Depth, in.Depth), s.Flat + in.Flat, s.Full + in.Full}
	}
	if t.Fixed {
		s.Flat *= int64(t.Max)
	}
	return Size{s.Depth + 1, max(s.Flat, 1), max(s.Full, 1) * int64(max(t.Max, 1))}
}

// Check says which limit a type of this size breaks, if any.
func (s Size) Check() error {
	switch {
	case s.Depth > TypeDepth:
		return fmt.Errorf("types are nested more than %d deep, which is the limit", TypeDepth)
	case s.Flat > FlatValues:
		return fmt.Errorf("this type expands to %d values; the limit is %d", s.Flat, FlatValues)
	case s.Full > FullValues:
		return fmt.Errorf("with every list and text at its `max`, this type holds %d values; the limit is %d", s.Full, FullValues)
	}
	return nil
}
