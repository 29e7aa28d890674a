package typescript

import (
	"cmp"
	"slices"
	"strings"

	"github.com/repwright/repwright/export/internal/clientcode"
	"github.com/repwright/repwright/internal/design/model"
)

// The names that every file declares, or uses from the standard library, besides the runtime's.
var (
	ownExports = []string{
		"AnyObject", "Classes", "Client", "Serializers", "connect", "connectOver", "tickRate",
		"itemChanges", "joinRoom", "overWebSocket", "overWebTransport", "timeline",
	}
	ownNames = []string{"exportedSchema", "Iterable", "ReadonlyMap"}
)

// part is one of the things that are declared for a name in the design.
type part struct{ kind, name string }

// name is what a declaration is called. The two differ where the runtime has taken the design's own word.
type name struct{ local, exported string }

// declarations writes the types that a game reads.
type declarations struct {
	text
	design          *model.Design
	locals, exports scope
	names           map[part]name
	given           []*model.Struct // those that calls to the server take
}

func declare(d *model.Design, customs []*model.Serializer, runtime runtimeModule) string {
	w := &declarations{
		design:  d,
		locals:  newScope(runtimeWords(), ownExports, ownNames),
		exports: newScope(runtime.exports, ownExports),
		names:   map[part]name{},
	}
	// The design's own names go ahead of those that are made from them.
	for _, c := range d.Classes {
		w.name("class", c.Name)
	}
	for _, s := range d.Structs {
		w.name("struct", s.Name)
	}
	for _, e := range d.Enums {
		w.enum(e)
	}
	for _, s := range d.Structs {
		w.declaration("struct", s.Name, s.Doc, "interface", w.members(s.Fields))
	}
	for _, c := range d.Classes {
		w.class(c)
	}
	for i := 0; i < len(w.given); i++ { //nolint:intrange // it grows
		s := w.given[i]
		w.declaration("Init", s.Name, s.Name+", as a call takes it.", "interface", w.arguments(s.Fields))
	}
	w.index()
	w.serializers(customs)
	return w.String()
}

// name returns the identifier of a part. A kind with a capital is a suffix.
func (w *declarations) name(kind, of string) string {
	p := part{kind, of}
	if _, named := w.names[p]; !named {
		if kind != strings.ToLower(kind) {
			of += kind
		}
		w.names[p] = name{w.locals.fresh(of), w.exports.fresh(of)}
	}
	return w.names[p].local
}

// declaration writes and exports `keyword NAME rest`.
func (w *declarations) declaration(kind, of, doc, keyword, rest string) {
	w.WriteString(docComment("", doc))
	local := w.name(kind, of)
	exported := w.names[part{kind, of}].exported
	if exported != local {
		w.line("%s %s %s\nexport type { %[2]s as %[4]s };\n", keyword, local, rest, exported)
	} else {
		w.line("export %s %s %s\n", keyword, local, rest)
	}
}

func docComment(indent, doc string) string {
	doc = prose(doc)
	if doc == "" {
		return ""
	}
	return indent + "/** " + doc + " */\n"
}

// block returns entries, each of one line or more, in braces.
func block(entries []string) string {
	if len(entries) == 0 {
		return "{}"
	}
	return "{\n  " + strings.ReplaceAll(strings.Join(entries, "\n"), "\n", "\n  ") + "\n}"
}

func property(d model.Decl, optional bool, typ string) string {
	mark := ""
	if optional {
		mark = "?"
	}
	return docComment("", d.Doc) + "readonly " + key(d.Name) + mark + ": " + typ + ";"
}

func union(options []string) string {
	if len(options) == 0 {
		return "never"
	}
	return strings.Join(options, " | ")
}

func (w *declarations) enum(e *model.Enum) {
	values := "="
	for _, v := range e.Values {
		values += "\n" + docComment("  ", e.Docs[v]) + "  | " + quote(v)
	}
	w.declaration("enum", e.Name, e.Doc, "type", values+";")
}

// members returns the type of fields as they are received.
func (w *declarations) members(fields []*model.Field) string {
	var entries []string
	for _, f := range fields {
		entries = append(entries, property(f.Decl, false, w.typeOf(f.Type, false)))
	}
	return block(entries)
}

// arguments returns the type of fields as the game gives them.
func (w *declarations) arguments(fields []*model.Field) string {
	var entries []string
	for _, f := range fields {
		if f.Derive == nil {
			entries = append(entries, property(f.Decl, !required(f), w.typeOf(f.Type, true)))
		}
	}
	return block(entries)
}

// required reports whether leaving a member out of a call is likely to be a slip. It must not depend on whether
// a default was written or implied, or a design and its export would give different code.
func required(f *model.Field) bool { return f.Sent() && f.If == nil }

func (w *declarations) class(c *model.Class) {
	object, fields := w.name("class", c.Name), w.name("Fields", c.Name)
	base, baseFields, baseCalls := "Replica", "", ""
	p := c.Parent
	if p != nil {
		base = w.name("class", p.Name)
		baseFields, baseCalls = "extends "+w.name("Fields", p.Name)+" ", "extends "+w.name("Calls", p.Name)+" "
	}
	w.declaration("class", c.Name, c.Doc, "interface", "extends "+base+" "+block([]string{
		"readonly className: " + w.classNames(c) + ";",
		"readonly fields: " + fields + ";",
		"readonly shown: " + fields + ";",
		"readonly predicted: " + fields + ";",
		"readonly call: " + w.name("Calls", c.Name) + ";",
	}))
	w.declaration("Fields", c.Name, "", "interface", baseFields+w.members(clientcode.Received(c.OwnFields())))

	var calls []string
	for _, call := range c.OwnCalls() {
		if call.To == model.ToServer {
			calls = append(calls, property(call.Decl, false, "("+w.parameter(call)+") => void"))
		}
	}
	w.declaration("Calls", c.Name, "", "interface", baseCalls+block(calls))
	w.declaration("Hooks", c.Name, "", "interface", "extends ReplicaHooks<"+object+"> "+block(w.hooks(c, object)))
}

func (w *declarations) parameter(call *model.Call) string {
	switch fields := call.Args.Fields; {
	case len(fields) == 0:
		return ""
	case slices.ContainsFunc(fields, required):
		return "args: " + w.arguments(fields)
	default:
		return "args?: " + w.arguments(fields)
	}
}

func (w *declarations) hooks(c *model.Class, object string) (hooks []string) {
	var notifies, calls []string
	for _, f := range clientcode.Received(c.Fields) {
		if f.Notify {
			notifies = append(notifies, property(f.Decl, true, "(object: "+object+", old: "+w.typeOf(f.Type, false)+") => void"))
		}
	}
	for _, call := range c.Calls {
		if call.To != model.ToServer {
			signature := "(object: " + object + ", args: " + w.members(call.Args.Fields) + ", tick: number) => void"
			calls = append(calls, property(call.Decl, true, signature))
		}
	}
	if len(notifies) > 0 {
		hooks = append(hooks, "readonly notify?: "+block(notifies)+";")
	}
	if len(calls) > 0 {
		hooks = append(hooks, "readonly calls?: "+block(calls)+";")
		hooks = append(hooks, "/** The same calls, when the shown time reaches their ticks. */\nreadonly shownCalls?: "+w.name("Hooks", c.Name)+`["calls"];`)
	}
	input := c.Input()
	if input != nil {
		signature := "(object: " + object + ", args: " + w.members(input.Args.Fields) + ", predicting: Predicting<Classes>) => void"
		hooks = append(hooks, "/** Does at once what the server will do with the input. */\nreadonly predict?: "+
			block([]string{property(input.Decl, true, signature)})+";")
	}
	return hooks
}

// classNames returns the names of the classes that are or extend base.
func (w *declarations) classNames(base *model.Class) string {
	var names []string
	for _, c := range w.design.Classes {
		if c.Is(base) {
			names = append(names, quote(c.Name))
		}
	}
	return union(names)
}

func (w *declarations) index() {
	var entries []string
	for _, c := range w.design.Classes {
		entries = append(entries, key(c.Name)+": { object: "+w.name("class", c.Name)+"; hooks: "+w.name("Hooks", c.Name)+" };")
	}
	w.line("export interface Classes %s\n", block(entries))
	w.line("/** An object of any class. Its `className` tells which. */")
	w.line("export type AnyObject = Classes[keyof Classes][\"object\"];\n")
}

func (w *declarations) serializers(customs []*model.Serializer) {
	var names []string
	types := map[string][]string{}
	for _, s := range customs {
		if types[s.Name] == nil {
			names = append(names, s.Name)
		}
		t := w.typeOf(&model.Type{Kind: model.Custom, Serializer: s}, false)
		if !slices.Contains(types[s.Name], t) {
			types[s.Name] = append(types[s.Name], t)
		}
	}
	var entries []string
	for _, name := range names {
		entries = append(entries, property(model.Decl{Name: name}, true, "CustomSerializer<"+union(types[name])+">"))
	}
	if len(entries) > 0 {
		w.line("/** The code for custom types. With none for those that have a `like`, that stands in for each. */")
		w.line("export type Serializers = %s;\n", block(entries))
	}
}

var fixedTypes = map[model.Kind]string{
	model.Bool: "boolean", model.Float: "number", model.Angle: "number", model.Vec2: "Vec2", model.Vec3: "Vec3",
	model.Normal: "Vec3", model.Rotator: "Rotator", model.Quat: "Quat", model.String: "string", model.Bytes: "Uint8Array",
}

// typeOf returns the type of a value as the game receives it, or as the game may give it.
func (w *declarations) typeOf(t *model.Type, given bool) string {
	switch t.Kind {
	case model.Int:
		r := t.IntRange
		if r != nil && isSafe(r.Lo) && isSafe(r.Hi) && (!r.Unsigned || r.Hi >= 0) {
			return "number"
		} else if given {
			return "bigint | number"
		}
		return "bigint"
	case model.EnumKind:
		return w.name("enum", t.Enum.Name)
	case model.Flags:
		return "readonly " + w.name("enum", t.Enum.Name) + "[]"
	case model.Array:
		item := w.typeOf(t.Elem, given)
		if strings.Contains(item, " ") {
			item = "(" + item + ")"
		}
		return "readonly " + item + "[]"
	case model.Map:
		keyType := "number" // an id, since several objects that the client lacks could not all be null
		if t.Key.Kind != model.Ref {
			keyType = w.typeOf(t.Key, given)
		}
		return "ReadonlyMap<" + keyType + ", " + w.typeOf(t.Elem, given) + ">"
	case model.StructKind:
		return w.structName(t.Struct, given)
	case model.OneOf:
		var options []string
		for _, s := range t.Options {
			options = append(options, "{ readonly kind: "+quote(s.Name)+"; readonly value: "+w.structName(s, given)+" }")
		}
		return union(append(options, "null"))
	case model.Ref:
		if t.Base != nil {
			return w.name("class", t.Base.Name) + " | null"
		}
		return "AnyObject | null"
	case model.ClassKind:
		return w.classNames(t.Base) + " | null"
	case model.Custom:
		like := t.Serializer.Like
		if like != nil {
			return w.typeOf(like, given)
		}
	case model.Bool, model.Float, model.Vec2, model.Vec3, model.Angle, model.Rotator, model.Normal, model.Quat,
		model.String, model.Bytes:
	}
	return cmp.Or(fixedTypes[t.Kind], "unknown")
}

func (w *declarations) structName(s *model.Struct, given bool) string {
	if !given {
		return w.name("struct", s.Name)
	}
	if _, asked := w.names[part{"Init", s.Name}]; !asked {
		w.given = append(w.given, s)
	}
	return w.name("Init", s.Name)
}

// isSafe reports whether a JavaScript number tells n from its neighbours.
func isSafe(n int64) bool { return n > -1<<53 && n < 1<<53 }
