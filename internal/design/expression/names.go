package expression

import (
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/text/suggest"
)

// builtin is a name that the language provides.
type builtin struct {
	name  string
	op    model.Op
	t     *model.Type
	input model.Input
	doc   string
}

var builtins = []builtin{
	{"self", model.OpSelf, refType, model.InputSelf, "this object"},
	{"time", model.OpTime, NumberType, model.InputClock, "seconds since the scenario began"},
	{"tick", model.OpTick, intType, model.InputClock, "the tick's number, from 0"},
	{"dt", model.OpDt, NumberType, model.InputClock, "seconds in a tick"},
	{"index", model.OpIndex, intType, model.InputClock, "the place in its group, from 1"},
}

var netValues = []builtin{
	{"owner", model.OpNet, BoolType, model.NetOwner, "the client owns the object"},
	{"initial", model.OpNet, BoolType, model.NetInitial, "this is the object's creation on the client"},
	{"dirty", model.OpConst, BoolType, model.NetFlags, "always true: only changes are sent"},
	{"autonomous", model.OpNet, BoolType, model.NetAutonomous, "the client controls the object"},
	{"simulated", model.OpNet, BoolType, model.NetSimulated, "the client only watches the object"},
	{"demo", model.OpNet, BoolType, model.NetDemo, "the client is a recorder"},
	{"tear_off", model.OpNet, BoolType, model.NetTearOff, "this is the object's last update"},
	{"distance", model.OpNet, NumberType, model.NetDistance, "from the client's nearest view"},
	{"facing", model.OpNet, NumberType, model.NetFacing, "1 straight ahead of that view, -1 behind it"},
	{"line_of_sight", model.OpNet, BoolType, model.NetLineOfSight, "some view of the client's reaches it"},
}

func findBuiltin(list []builtin, name string) *builtin {
	i := slices.IndexFunc(list, func(b builtin) bool { return b.name == name })
	if i >= 0 {
		return &list[i]
	}
	return nil
}

func (s *Scope) allows(b builtin) bool {
	return s.Inputs&b.input != 0 && (!s.DtOnly || b.input != model.InputClock || b.op == model.OpDt)
}

// require refuses b where it has no value.
func (c *checker) require(b builtin, written string, at int) {
	if c.allows(b) {
		return
	}
	where := "a scenario"
	switch {
	case b.op == model.OpDt:
		where = "`simulate` and in a scenario"
	case b.input == model.InputClient:
		where = "conditions, relevance, priority and `validate`"
	case b.input == model.InputSelf:
		where = "a class's conditions, relevance and priority, and in a scenario"
	case b.input&(model.NetFlags|model.NetViews) != 0:
		where = "`when`, `priority` and `rate`"
	}
	panic(errorAt(at, "%s has no value here; it can be used in %s", written, where))
}

// word returns a name as the source has it, before maskKeywords.
func (c *checker) word(n ast.Node) string {
	at, length := c.span(n)
	if text, ok := n.(*ast.StringNode); ok && at != n.Location().From {
		return text.Value
	}
	return string(c.source[at : at+length])
}

// span returns where a name is in the source, inside its quotes if it has any.
func (c *checker) span(n ast.Node) (offset, length int) {
	at := n.Location()
	if slices.Contains([]rune("\"'`"), c.source[at.From]) {
		return at.From + 1, at.To - at.From - 2
	}
	return at.From, at.To - at.From
}

func (c *checker) refer(n ast.Node, r Reference) {
	r.Offset, r.Length = c.span(n)
	c.references = append(c.references, r)
}

func fieldNames(fields []*model.Field) (names []string) {
	for _, f := range fields {
		names = append(names, f.Name)
	}
	return names
}

func (s *Scope) variable(name string) (*model.Field, model.Op) {
	f := model.Find(s.Finder, s.Args, name)
	if f != nil {
		return f, model.OpArg
	}
	return model.Find(s.Finder, s.Fields, name), model.OpField
}

func (c *checker) read(n ast.Node, op model.Op, f *model.Field, args ...*model.Node) *model.Node {
	if f.Type == nil {
		panic(errorAt(n.Location().From, "%q has no valid type", f.Name))
	}
	c.refer(n, Reference{Field: f})
	return c.fold(&model.Node{Op: op, Type: f.Type.Underlying(), Field: f, Args: args})
}

func (c *checker) name(n *ast.IdentifierNode, hint *model.Type) *model.Node {
	name, at := c.word(n), n.Location().From
	f, op := c.variable(name)
	if f != nil {
		return c.read(n, op, f)
	}
	if is(hint, model.EnumKind) && c.Finder.Value(hint.Enum, name) >= 0 {
		return c.enumValue(n, hint.Enum)
	}
	if model.Find(c.Finder, c.Design.Classes, name) != nil {
		return c.class(n, hint)
	}
	b := findBuiltin(builtins, name)
	if b != nil {
		c.require(*b, name, at)
		return &model.Node{Op: b.op, Type: b.t}
	}
	panic(c.unknownName(name, at, hint))
}

func (c *checker) unknownName(name string, at int, hint *model.Type) *Error {
	if name == "net" || name == "client" || c.Design.Enum(name) != nil {
		return errorAt(at, "%s is not a value by itself; follow it with a dot and a name", name)
	}
	source, ok := Preset(name)
	if ok && c.Inputs&model.NetFlags != 0 {
		return errorAt(at, "the preset %s must stand alone; inside an expression write %s", name, source)
	}
	var known []string
	if is(hint, model.EnumKind) {
		known = append(known, hint.Enum.Values...)
	}
	for _, offer := range c.topLevel() {
		known = append(known, offer.Text)
	}
	if c.Inputs&model.NetFlags != 0 && len(c.source) == len(name) {
		known = append(known, Presets...)
	}
	switch {
	case name == "null":
		return errorAt(at, `unknown name "null"; did you mean "nil"?`)
	case findBuiltin(netValues, name) != nil && c.Inputs&model.NetFlags != 0:
		return errorAt(at, `unknown name %q; did you mean "net.%s"?`, name, name)
	case c.Design.ClientValue(name) != nil && c.Inputs&model.InputClient != 0:
		return errorAt(at, `unknown name %q; did you mean "client.%s"?`, name, name)
	case findFunction(name) != nil:
		return errorAt(at, "%s is a function; call it as %s", name, findFunction(name).signature())
	}
	for _, enum := range c.Design.Enums {
		if slices.Contains(enum.Values, name) {
			return errorAt(at, `unknown name %q; did you mean "%s.%s"?`, name, enum.Name, name)
		}
	}
	return errorAt(at, "unknown name %q%s", name, suggest.Hint(name, known))
}

func (c *checker) enumValue(n ast.Node, enum *model.Enum) *model.Node {
	name := c.word(n)
	i := c.Finder.Value(enum, name)
	if i < 0 {
		panic(errorAt(n.Location().From, "%s has no value %q%s", enum.Name, name, suggest.Hint(name, enum.Values)))
	}
	c.refer(n, Reference{Enum: enum, Value: name})
	return constant(value.Int(int64(i)), enumType(enum))
}

func (c *checker) class(n ast.Node, hint *model.Type) *model.Node {
	name := c.word(n)
	class := model.Find(c.Finder, c.Design.Classes, name)
	if class == nil {
		var known []string
		for _, other := range c.Design.Classes {
			known = append(known, other.Name)
		}
		panic(errorAt(n.Location().From, "unknown class %q%s", name, suggest.Hint(name, known)))
	}
	if is(hint, model.ClassKind) && !class.Is(hint.Base) {
		panic(errorAt(n.Location().From, "%s does not extend %s", name, hint.Base.Name))
	}
	c.refer(n, Reference{Class: class})
	return &model.Node{Op: model.OpConst, Type: classType, Value: value.Int(int64(class.Index + 1)), Name: name}
}

// namespace returns the enum that name stands for before a dot. A field of the same name comes first, unless
// it has no members itself, as in `Team: Team`.
func (s *Scope) namespace(name string) *model.Enum {
	f, _ := s.variable(name)
	if f != nil && !is(f.Type, model.EnumKind, model.Flags) {
		return nil
	}
	return model.Find(s.Finder, s.Design.Enums, name)
}

func (c *checker) member(n *ast.MemberNode) *model.Node {
	property, named := n.Property.(*ast.StringNode)
	if owner, ok := n.Node.(*ast.IdentifierNode); ok && named {
		switch name := c.word(owner); {
		case name == "net":
			return c.netValue(property, start(n))
		case name == "client":
			return c.clientValue(property, start(n))
		case name == "self" && model.Find(c.Finder, c.Fields, c.word(property)) != nil:
			return c.read(property, model.OpField, model.Find(c.Finder, c.Fields, c.word(property)))
		case c.namespace(name) != nil:
			c.refer(owner, Reference{Enum: c.namespace(name)})
			return c.enumValue(property, c.namespace(name))
		}
	}
	whole := c.check(n.Node, nil)
	switch t := whole.Type; {
	case t.Kind == model.Map:
		return c.node(model.OpItem, t.Elem, whole, c.as(n.Property, t.Key))
	case named:
		return c.part(whole, property)
	case t.Kind == model.Array:
		return c.node(model.OpItem, t.Elem, whole, c.as(n.Property, intType))
	default:
		panic(errorAt(n.Location().From, "only arrays and maps have items, and this is %s", describe(t)))
	}
}

func (c *checker) netValue(property ast.Node, at int) *model.Node {
	name := c.word(property)
	b := findBuiltin(netValues, name)
	if b == nil {
		var known []string
		for _, b := range netValues {
			known = append(known, b.name)
		}
		panic(errorAt(property.Location().From, "net has no %q%s", name, suggest.Hint(name, known)))
	}
	c.require(*b, "net."+name, at)
	if b.op == model.OpConst {
		return constant(value.Bool(true), BoolType)
	}
	return &model.Node{Op: model.OpNet, Type: b.t, Input: b.input, Name: name}
}

func (c *checker) clientValue(property ast.Node, at int) *model.Node {
	name := c.word(property)
	c.require(builtin{input: model.InputClient}, "client."+name, at)
	f := model.Find(c.Finder, c.Design.Client, name)
	if f == nil {
		advice := suggest.Hint(name, fieldNames(c.Design.Client))
		if advice == "" {
			advice = "; declare it under `client` at the top of the design"
		}
		panic(errorAt(property.Location().From, "client has no %q%s", name, advice))
	}
	return c.read(property, model.OpClient, f)
}

// partNames lists what may follow a value of type t and a dot.
func partNames(t *model.Type) (names []string) {
	if t.Kind == model.StructKind {
		return fieldNames(t.Struct.Fields)
	}
	for _, option := range t.Options {
		names = append(names, option.Name)
	}
	return append(names, t.Kind.AxisNames()...)
}

func (c *checker) partIndex(t *model.Type, property ast.Node) int {
	name := c.word(property)
	if t.Kind == model.StructKind {
		member := model.Find(c.Finder, t.Struct.Fields, name)
		if member != nil {
			return member.Index
		}
	}
	known := partNames(t)
	i := slices.Index(known, name)
	switch {
	case i >= 0 && t.Kind == model.OneOf:
		c.refer(property, Reference{Struct: t.Options[i]})
	case i < 0 && t.Kind == model.Ref:
		panic(errorAt(property.Location().From, "%q is not a field of this object, and an expression cannot read another's", name))
	case i < 0:
		panic(errorAt(property.Location().From, "%s has no %q%s", describe(t), name, suggest.Hint(name, known)))
	}
	return i
}

func (c *checker) part(whole *model.Node, property ast.Node) *model.Node {
	t, args := whole.Type, []*model.Node{whole}
	i := c.partIndex(t, property)
	switch t.Kind {
	case model.StructKind:
		return c.read(property, model.OpMember, t.Struct.Fields[i], whole)
	case model.OneOf:
		return &model.Node{Op: model.OpOption, Type: model.StructType(t.Options[i]), Index: i, Args: args}
	case model.Bool, model.Int, model.Float, model.Vec2, model.Vec3, model.Angle, model.Rotator, model.Normal,
		model.Quat, model.EnumKind, model.Flags, model.String, model.Bytes, model.Array, model.Map, model.Ref,
		model.ClassKind, model.Custom:
	}
	return c.fold(&model.Node{Op: model.OpAxis, Type: NumberType, Index: i, Args: args})
}
