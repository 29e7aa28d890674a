package layout

import (
	"fmt"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/trace"
)

// maxNodes limits a design, counting every use of a struct anew: structs that each hold several of the next
// multiply, and would fill memory.
const maxNodes = 1 << 20

// compiler turns types into nodes. After an error it goes on with placeholders, so that only its caller checks.
type compiler struct {
	layout   *Layout
	ctx      *Context
	nodes    int
	customs  int    // those with a serializer
	holder   Holder // of the type being compiled
	families map[*model.Class]*family
	err      error
}

func newCompiler(l *Layout) *compiler {
	return &compiler{layout: l, ctx: &Context{muted: 1}, families: map[*model.Class]*family{}}
}

func (c *compiler) fail(at *site, format string, args ...any) *node {
	if c.err == nil {
		c.err = fmt.Errorf("%s: %w", at.name, fmt.Errorf(format, args...))
		if at.typ.Kind == model.Custom {
			c.err = &model.Fault{File: c.layout.Design.File, Pos: at.typ.Serializer.Pos, Err: c.err}
		}
	}
	return placeholder()
}

func placeholder() *node { return &node{coder: &record{}} }

// node compiles one use of a type. name is its path, for warnings and errors.
func (c *compiler) node(name string, t *model.Type) *node {
	at := &site{name: name, typ: t}
	if c.nodes++; c.nodes > maxNodes {
		c.fail(at, "the design holds more than %d values once its structs are expanded", maxNodes)
	}
	if c.err != nil {
		return placeholder()
	}
	n := c.kind(at)
	if c.err != nil {
		return placeholder()
	}
	n.cost.Type = t
	if n.initial.Words == nil {
		n.initial = n.newState()
	}
	n.quantize(c.ctx, t.Default, n.initial)
	return n
}

func (c *compiler) kind(at *site) *node {
	switch at.typ.Kind {
	case model.String, model.Bytes:
		return newText(at)
	case model.Array, model.Map:
		return c.list(at)
	case model.StructKind:
		return c.record(at, at.typ.Struct)
	case model.OneOf:
		return c.oneOf(at)
	case model.Custom:
		return c.custom(at)
	case model.Quat:
		return c.rotation(at)
	default:
		return c.numbers(at)
	}
}

// place puts a node after what a parent holds so far.
func place(n *node, label *trace.Label, words, blobs *int) part {
	p := part{node: n, word: *words, blob: *blobs, label: label}
	*words += n.words
	*blobs += n.blobs
	return p
}

// family is the classes that a `class` value may name.
type family struct {
	classes []int64 // by place on the wire: a class's index plus one; the first is null
	places  map[int64]int64
}

func (c *compiler) family(base *model.Class) *family {
	if f := c.families[base]; f != nil {
		return f
	}
	f := &family{classes: []int64{0}, places: map[int64]int64{0: 0}}
	for i, class := range c.layout.Design.Classes {
		if class.Is(base) {
			f.places[int64(i+1)] = int64(len(f.classes))
			f.classes = append(f.classes, int64(i+1))
		}
	}
	c.families[base] = f
	return f
}

// StructType returns the type that is just that struct.
func StructType(s *model.Struct) *model.Type { return &model.Type{Kind: model.StructKind, Struct: s} }
