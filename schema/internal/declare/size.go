package declare

import (
	"github.com/repwright/repwright/internal/design/keys/limit"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/schema/internal/literal"
	"github.com/repwright/repwright/schema/internal/read"
)

// complete checks t against the limits and gives it its zero default. It returns t, or read.Broken.
func (l *loader) complete(t *model.Type, at *read.Node) *model.Type {
	size := limit.Measure(t, func(inner *model.Type) limit.Size { return l.sizes[inner] })
	if err := size.Check(); err != nil {
		l.Errorf(at, "%v", err)
		return read.Broken
	}
	if !l.grow(size.Flat, at) {
		return read.Broken
	}
	l.sizes[t] = size
	t.Default = literal.Zero(t)
	return t
}

// grow adds to the design's expanded size, and reports whether that is still within the limit.
func (l *loader) grow(values int64, at *read.Node) bool {
	if l.expanded > limit.DesignValues {
		return false
	}
	l.expanded += values
	if l.expanded > limit.DesignValues {
		l.Errorf(at, "with its structs, fixed arrays and inherited fields spelled out, the design has more than %d values, which is the limit", limit.DesignValues)
	}
	return l.expanded <= limit.DesignValues
}
