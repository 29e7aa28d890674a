package declare

import (
	"github.com/repwright/repwright/internal/design/keys/limit"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/schema/internal/literal"
	"github.com/repwright/repwright/schema/internal/read"
)

// size is how large a type is once it is spelled out, in values. A few lines of nested structs can stand for
// billions, so each type is measured before anything of that size is made.
type size struct {
	depth      int
	flat, full int64 // as limit.FlatValues and limit.FullValues count
}

// complete checks t against the limits and gives it its zero default. It returns t, or read.Broken.
func (l *loader) complete(t *model.Type, at *read.Node) *model.Type {
	var s size
	for _, inner := range t.Inner() {
		in := l.sizes[inner]
		s = size{max(s.depth, in.depth), s.flat + in.flat, s.full + in.full}
	}
	if t.Fixed {
		s.flat *= int64(t.Max)
	}
	s = size{s.depth + 1, max(s.flat, 1), max(s.full, 1) * int64(max(t.Max, 1))}
	switch {
	case s.depth > limit.TypeDepth:
		l.Errorf(at, "types are nested more than %d deep, which is the limit", limit.TypeDepth)
	case s.flat > limit.FlatValues:
		l.Errorf(at, "this type expands to %d values; the limit is %d", s.flat, limit.FlatValues)
	case s.full > limit.FullValues:
		l.Errorf(at, "with every list and text at its `max`, this type holds %d values; the limit is %d", s.full, limit.FullValues)
	case l.grow(s.flat, at):
		l.sizes[t] = s
		t.Default = literal.Zero(t)
		return t
	}
	return read.Broken
}

// grow adds to the design's expanded size, and reports whether that is still within the limit.
func (l *loader) grow(values int64, at *read.Node) bool {
	if l.expanded > limit.DesignValues {
		return false
	}
	if l.expanded += values; l.expanded > limit.DesignValues {
		l.Errorf(at, "with its structs, fixed arrays and inherited fields spelled out, the design has more than %d values, which is the limit", limit.DesignValues)
	}
	return l.expanded <= limit.DesignValues
}
