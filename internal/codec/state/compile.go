package state

import (
	"fmt"

	"github.com/repwright/repwright/internal/design/model"
)

// maxNodes limits a design, counting every use of a struct anew: structs that each hold several of the next
// multiply, and would fill memory.
const maxNodes = 1 << 20

// compiler turns types into nodes. After an error it goes on with placeholders, so that only its caller checks.
type compiler struct {
	layout   *Layout
	ctx      *Context
	holder   Holder                   // of the type being compiled
	families map[*model.Class]*family // by base; nil until one is needed
	err      error

	// How many have been compiled so far.
	nodes, customs, standIns int
}

func newCompiler(l *Layout) *compiler {
	return &compiler{layout: l, ctx: &Context{muted: 1}}
}

func (c *compiler) fail(at *Site, format string, args ...any) *Node {
	if c.err == nil {
		c.err = fmt.Errorf("%s: %w", at.Name, fmt.Errorf(format, args...))
		if at.Type.Kind == model.Custom {
			c.err = &model.Fault{File: c.layout.Design.File, Pos: at.Type.Serializer.Pos, Err: c.err}
		}
	}
	return placeholder()
}

func placeholder() *Node { return &Node{Form: &Record{}} }

// node compiles one use of a type. name is its path, for warnings and errors.
func (c *compiler) node(name string, t *model.Type) *Node {
	at := &Site{Name: name, Type: t, Holder: c.holder}
	c.nodes++
	if c.nodes > maxNodes {
		c.fail(at, "the design holds more than %d values once its structs are expanded", maxNodes)
	}
	if c.err != nil {
		return placeholder()
	}
	customs, standIns := c.customs, c.standIns
	n := c.kind(at)
	if c.err != nil {
		return placeholder()
	}
	n.Declared, n.Opaque, n.StandIn = t, c.customs > customs, c.standIns > standIns
	if n.Default.Words == nil {
		n.Default = n.NewState()
	}
	n.Quantize(c.ctx, t.Default, n.Default)
	return n
}

func (c *compiler) kind(at *Site) *Node {
	switch at.Type.Kind {
	case model.String, model.Bytes:
		return &Node{Form: &Text{at}, Size: Size{Blobs: 1}}
	case model.Array, model.Map:
		return c.list(at)
	case model.StructKind:
		return c.record(at)
	case model.OneOf:
		return c.oneOf(at)
	case model.Custom:
		return c.custom(at)
	case model.Quat:
		return newRotation(at)
	case model.Bool, model.Int, model.Float, model.Vec2, model.Vec3, model.Angle, model.Rotator, model.Normal,
		model.EnumKind, model.Flags, model.Ref, model.ClassKind:
	}
	return c.numbers(at)
}

// family is the classes that a `class` value may name.
type family struct {
	classes []int64 // by place on the wire: a class's index plus one; the first is null
	places  map[int64]int64
}

func (c *compiler) family(base *model.Class) *family {
	if c.families != nil {
		return c.families[base]
	}
	newFamily := func() *family { return &family{classes: []int64{0}, places: map[int64]int64{0: 0}} }
	c.families = map[*model.Class]*family{nil: newFamily()}
	for _, class := range c.layout.Design.Classes {
		c.families[class] = newFamily()
	}
	for _, class := range c.layout.Design.Classes {
		for ancestor := class; ancestor != nil; ancestor = ancestor.Parent {
			c.families[ancestor].add(class)
		}
		c.families[nil].add(class)
	}
	return c.families[base]
}

func (f *family) add(class *model.Class) {
	number := int64(class.Index + 1)
	f.places[number] = int64(len(f.classes))
	f.classes = append(f.classes, number)
}

// StructType returns the type that is just that struct.
func StructType(s *model.Struct) *model.Type { return &model.Type{Kind: model.StructKind, Struct: s} }
