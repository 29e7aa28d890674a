package declare

import (
	"regexp"
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/design/keys"
	"github.com/repwright/repwright/internal/design/keys/limit"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/yamldoc"
	"github.com/repwright/repwright/schema/internal/literal"
	"github.com/repwright/repwright/schema/internal/read"
)

// typeDecl is a name that can be used as a type. One of enum, alias and structure is set.
type typeDecl struct {
	what      string // "enum", "type" or "struct"
	key, body *read.Node
	enum      *model.Enum
	alias     *model.NamedType
	structure *model.Struct

	progress progress
	resolved *model.Type
	options  read.Settings // an alias's own, over those that it forwards to
	members  *fieldList
	used     bool
}

func (l *loader) enterTypes(top read.Settings) {
	for _, pair := range l.section(top, "enums") {
		if decl := l.enter("enum", pair); decl != nil {
			decl.enum = l.readEnum(pair)
			l.design.Enums = append(l.design.Enums, decl.enum)
		}
	}
	for _, pair := range l.section(top, "types") {
		if decl := l.enter("type", pair); decl != nil {
			decl.alias = &model.NamedType{}
			l.design.Types = append(l.design.Types, decl.alias)
		}
	}
	for _, pair := range l.section(top, "structs") {
		if decl := l.enter("struct", pair); decl != nil {
			decl.structure = &model.Struct{Decl: model.Decl{Name: pair.Key.Value}}
			l.design.Structs = append(l.design.Structs, decl.structure)
		}
	}
}

func (l *loader) enter(what string, pair yamldoc.Pair) *typeDecl {
	l.Identifier(pair.Key, "a type")
	if l.clashes(pair.Key, l.types[pair.Key.Value]) {
		return nil
	}
	decl := &typeDecl{what: what, key: pair.Key, body: pair.Value}
	l.types[pair.Key.Value] = decl
	l.typeOrder = append(l.typeOrder, decl)
	return decl
}

func (l *loader) clashes(key *read.Node, other *typeDecl) bool {
	if other != nil {
		l.Errorf(key, "%s is already the name of the %s on line %d", key.Value, other.what, other.key.Line)
	}
	return other != nil
}

func (l *loader) readEnum(pair yamldoc.Pair) *model.Enum {
	enum := &model.Enum{
		Decl: model.Decl{Name: pair.Key.Value, Pos: read.At(pair.Key)},
		Docs: map[string]string{}, Former: map[string][]string{},
	}
	values := pair.Value
	if values.Kind == yamldoc.Map {
		s := l.Settings(values, keys.Enum)
		enum.Doc, values = s.Doc(), s.Need("values", "an enum")
	}
	seen := map[string]bool{}
	for _, item := range l.List(values, "enum "+enum.Name, limit.EnumValues) {
		var decl model.Decl
		if item.Kind == yamldoc.Map {
			s := l.Settings(item, keys.EnumValue)
			decl = s.Decl(item)
			item = s.Need("name", "an enum's value")
		}
		if item == nil {
			continue
		}
		l.Label(item, "an enum's value")
		if seen[item.Value] {
			l.Errorf(item, "enum %s has the value %q twice", enum.Name, item.Value)
		}
		seen[item.Value] = true
		enum.Values = append(enum.Values, item.Value)
		if decl.Doc != "" {
			enum.Docs[item.Value] = decl.Doc
		}
		if decl.Was != nil {
			enum.Former[item.Value] = decl.Was
		}
	}
	if len(enum.Values) == 0 {
		if values != nil {
			l.Errorf(values, "enum %s needs at least one value", enum.Name)
		}
		l.Break(enum.Name)
		enum.Values = []string{""}
	}
	return enum
}

// resolve returns the type that a declaration stands for. use is where it is needed.
func (l *loader) resolve(decl *typeDecl, use *read.Node) *model.Type {
	name := decl.key.Value
	switch decl.progress {
	case finished:
		return decl.resolved
	case underway:
		l.Errorf(use, "%s %s is defined in terms of itself: %s", decl.what, name,
			chain(l.resolving[slices.Index(l.resolving, name):]))
		return read.Broken
	default:
	}
	decl.progress = underway
	l.resolving = append(l.resolving, name)
	switch {
	case decl.enum != nil:
		decl.resolved = l.complete(&model.Type{Kind: model.EnumKind, Enum: decl.enum}, decl.key)
	case decl.alias != nil:
		l.resolveAlias(decl)
	default:
		l.resolveStruct(decl)
	}
	l.resolving = l.resolving[:len(l.resolving)-1]
	decl.progress = finished
	return decl.resolved
}

// chain shows a cycle, shortened if it is long.
func chain(names []string) string {
	const shown = 8
	if len(names) > shown {
		names = append(slices.Clone(names[:shown]), "...")
	}
	return strings.Join(names, " > ") + " > " + names[0]
}

func (l *loader) resolveAlias(decl *typeDecl) {
	s := l.Settings(decl.body, keys.Type)
	decl.resolved, decl.options = l.typeOf(s, "type "+decl.key.Value)
	t := decl.resolved
	if t != read.Broken {
		named := *t
		named.Alias = decl.key.Value
		decl.resolved, l.sizes[&named] = &named, l.sizes[t]
	}
	*decl.alias = model.NamedType{Decl: s.Decl(decl.key), Type: decl.resolved}
}

func (l *loader) resolveStruct(decl *typeDecl) {
	s := l.Settings(decl.body, keys.Struct)
	structure := decl.structure
	structure.Decl = s.Decl(decl.key)
	owner := "struct " + structure.Name

	var inherited *fieldList
	n := s.Value("extends")
	if n != nil {
		parent := l.structNamed(n, "extends")
		if parent != nil && l.types[parent.Name].members.depth >= limit.Inheritance {
			l.tooDeep(n)
			parent = nil
		}
		structure.Parent = parent
		if parent != nil {
			inherited = l.types[parent.Name].members
		} else {
			l.Break(owner)
		}
	}
	decl.members = l.fieldList(s.Raw("fields"), "fields", keys.Member, owner, inherited)
	structure.Fields = decl.members.fields
	decl.resolved = read.Broken
	if decl.members.flat <= limit.FlatValues { // else fieldList has reported it
		decl.resolved = l.complete(&model.Type{Kind: model.StructKind, Struct: structure}, decl.key)
	}
}

func (l *loader) tooDeep(extends *read.Node) {
	l.Errorf(extends, "there are more than %d levels of `extends`, which is the limit", limit.Inheritance)
}

// declared returns the type that n names, which must be of a kind, or nil.
func (l *loader) declared(n *read.Node, what string, kind model.Kind) *model.Type {
	name, ok := l.Text(n, what)
	if !ok {
		return nil
	}
	decl := l.types[name]
	if decl == nil {
		l.unknownType(n, kind.String(), nil)
		return nil
	}
	decl.used = true
	t := l.resolve(decl, n)
	if t != read.Broken && t.Kind != kind {
		l.Errorf(n, "%s: expected the name of a declared %s, and %s is of type %s", what, kind, name, t.Kind)
	}
	if t.Kind != kind {
		return nil
	}
	return t
}

func (l *loader) structNamed(n *read.Node, what string) *model.Struct {
	t := l.declared(n, what, model.StructKind)
	if t != nil {
		return t.Struct
	}
	return nil
}

func (l *loader) classNamed(n *read.Node, what string) *model.Class {
	decl := l.classes[n.Value]
	if decl != nil {
		return decl.class
	}
	return literal.FindClass(l.Reader, l.design, n, what)
}

// familiar maps type names from programming languages to what to write instead.
var familiar = map[string]string{
	"double": "{type: float, bits: 64}", "float64": "{type: float, bits: 64}", "float32": "float",
	"half": "{type: float, bits: 16}", "number": "float", "text": "string", "list": "array", "vector": "vec3",
	"vector3": "vec3", "vector2": "vec2", "fvector": "vec3", "quaternion": "quat", "int64": "int", "long": "int",
	"byte": "{type: int, range: [0, 255]}", "uint8": "{type: int, range: [0, 255]}", "integer": "int",
	"uint16": "{type: int, range: [0, 65535]}", "int32": "{type: int, range: [-2147483648, 2147483647]}",
	"uint32": "{type: int, range: [0, 4294967295]}", "int8": "{type: int, range: [-128, 127]}",
	"uint64": "{type: int, range: [0, 18446744073709551615]}", "ulong": "{type: int, range: [0, 18446744073709551615]}",
	"int16": "{type: int, range: [-32768, 32767]}",
}

// listType matches the ways in which languages write a list: int[], []int, List<int>.
var listType = regexp.MustCompile(`^(?:(\w+)\[\]|\[\](\w+)|(?i:t?array|list|vector)<(\w+)>)$`)

func (l *loader) unknownType(n *read.Node, what string, builtIn []string) {
	if l.IsBroken("section enums") || l.IsBroken("section types") || l.IsBroken("section structs") {
		return
	}
	name := n.Value
	advice := l.Hint(name, func() []string {
		return append(read.Names(l.typeOrder, func(d *typeDecl) string { return d.key.Value })(), builtIn...)
	})
	switch instead, known := familiar[strings.ToLower(name)]; {
	case builtIn == nil:
	case l.classes[name] != nil:
		advice = "; for a reference to an object of that class, write {type: ref, of: " + name + "}"
	case known:
		advice = "; did you mean " + instead + "?"
	case listType.MatchString(name):
		advice = listType.ReplaceAllString(name, "; for a list, write {type: array, of: ${1}${2}${3}}")
	case name == "enum" || name == "struct":
		advice = "; declare it under `" + name + "s`, and use its name as the type"
	}
	l.Errorf(n, "unknown %s %q%s", what, name, advice)
}
