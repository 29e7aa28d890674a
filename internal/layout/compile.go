package layout

import (
	"fmt"

	"github.com/repwright/repwright/internal/model"
	"github.com/repwright/repwright/internal/trace"
)

// Structs that each hold several of the next multiply. These limits refuse such a design before it fills memory.
const (
	maxNodes = 1 << 20 // in a design, counting every use of a struct anew
	maxWords = 1 << 22 // in one value's fixed-length array
)

// compiler turns types into nodes. After an error it goes on with placeholders, so that only its caller checks.
type compiler struct {
	layout   *Layout
	ctx      *Context
	nodes    int
	families map[*model.Class]*family
	err      error
}

func newCompiler(l *Layout) *compiler {
	return &compiler{layout: l, ctx: &Context{muted: 1}, families: map[*model.Class]*family{}}
}

// coding is the predictor and the codes that a type hands down to the numbers inside it.
type coding struct {
	predict model.Predictor
	codes   []model.Code
}

func (outer coding) inside(t *model.Type) coding {
	if t.Predict != model.PredictDelta {
		outer.predict = t.Predict
	}
	if len(t.Codes) > 0 {
		outer.codes = t.Codes
	}
	return outer
}

func (outer coding) code(lane, lanes int) model.Code {
	switch len(outer.codes) {
	case 1:
		return outer.codes[0]
	case lanes:
		return outer.codes[lane]
	}
	return model.AutoCode
}

func (c *compiler) fail(at *site, format string, args ...any) *node {
	if c.err == nil {
		c.err = fmt.Errorf("%s: %w", at.name, fmt.Errorf(format, args...))
	}
	return placeholder()
}

func placeholder() *node { return &node{coder: &record{}} }

// node compiles one use of a type. name is its path, for warnings and errors.
func (c *compiler) node(name string, t *model.Type, outer coding) *node {
	at := &site{name: name, typ: t}
	if c.nodes++; c.nodes > maxNodes {
		c.fail(at, "the design holds more than %d values once its structs are expanded", maxNodes)
	}
	if c.err != nil {
		return placeholder()
	}
	n := c.kind(at, outer.inside(t))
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

func (c *compiler) kind(at *site, how coding) *node {
	switch at.typ.Kind {
	case model.String, model.Bytes:
		return newText(at)
	case model.Array, model.Map:
		return c.list(at, how)
	case model.StructKind:
		return c.record(at, at.typ.Struct, how)
	case model.OneOf:
		return c.oneOf(at, how)
	case model.Custom:
		return c.custom(at, how)
	case model.Quat:
		return newRotation(at, how)
	default:
		return c.numbers(at, how)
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
