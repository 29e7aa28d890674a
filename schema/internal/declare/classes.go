package declare

import (
	"slices"

	"github.com/repwright/repwright/internal/design/keys"
	"github.com/repwright/repwright/internal/design/keys/limit"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/yamldoc"
	"github.com/repwright/repwright/schema/internal/read"
)

// classDecl is a class while it is being read.
type classDecl struct {
	class    *model.Class
	settings read.Settings
	progress progress
	parent   *classDecl
	depth    int
	fields   *fieldList
	calls    []ownCall
	placed   bool // it or an ancestor gives `position`
}

// ownCall is a call with the settings that are read once all types are known.
type ownCall struct {
	*model.Call
	settings read.Settings
}

func (c *classDecl) owner() string { return "class " + c.class.Name }

// enterClasses makes each class and links it to its parent, which types need before any class has fields.
func (l *loader) enterClasses(pairs []yamldoc.Pair) {
	for _, pair := range pairs {
		l.Identifier(pair.Key, "a class")
		other := l.types[pair.Key.Value]
		if other != nil && other.structure != nil {
			l.clashes(pair.Key, other) // costs and traces name both in one way
		}
		s := l.Settings(pair.Value, keys.Class)
		class := &model.Class{Decl: s.Decl(pair.Key), Index: len(l.design.Classes)}
		l.design.Classes = append(l.design.Classes, class)
		l.classes[class.Name] = &classDecl{class: class, settings: s}
	}
	for _, class := range l.design.Classes {
		l.link(l.classes[class.Name], nil)
	}
}

// link sets c's parent. heirs are the classes that wait for it.
func (l *loader) link(c *classDecl, heirs []string) {
	if c.progress != untouched {
		return
	}
	c.progress = underway
	n := c.settings.Value("extends")
	if n != nil {
		c.parent = l.parentOf(n, append(heirs, c.class.Name))
		if c.parent != nil {
			c.class.Parent, c.depth = c.parent.class, c.parent.depth+1
		} else {
			l.Break(c.owner())
		}
	}
	c.progress = finished
	l.classOrder = append(l.classOrder, c)
}

func (l *loader) parentOf(extends *read.Node, heirs []string) *classDecl {
	class := l.classNamed(extends, "extends")
	if class == nil {
		return nil
	}
	parent := l.classes[class.Name]
	if parent.progress == underway {
		l.Errorf(extends, "class %s extends itself, in a cycle: %s", class.Name, chain(heirs[slices.Index(heirs, class.Name):]))
		return nil
	}
	l.link(parent, heirs)
	if parent.depth >= limit.Inheritance {
		l.tooDeep(extends)
		return nil
	}
	return parent
}

// readMembers reads a class's fields and calls, after its parent's.
func (l *loader) readMembers(c *classDecl) {
	var inherited *fieldList
	if c.parent != nil {
		inherited = c.parent.fields
		if l.grow(int64(len(c.parent.class.Calls)), c.settings.Key("extends")) {
			c.class.Calls = slices.Clone(c.parent.class.Calls)
		}
	}
	c.fields = l.fieldList(c.settings.Raw("fields"), "fields", keys.Field, c.owner(), inherited)
	c.class.Fields, c.class.Values = c.fields.fields, c.fields.flat
	for _, call := range c.class.Calls {
		if f := c.fields.byName[call.Name]; f != nil {
			l.ErrorAt(f.Pos, "%s is already the name of an inherited call, on line %d", f.Name, call.Pos.Line)
		}
	}
	for _, pair := range l.Pairs(c.settings.Raw("calls"), "calls", limit.Calls-len(c.class.Calls)) {
		name := pair.Key.Value
		if f, _ := c.fields.find(name); f != nil {
			l.Errorf(pair.Key, "%s is already the name of a field, on line %d", name, f.Pos.Line)
		} else if first := c.class.Call(name); first != nil {
			l.Errorf(pair.Key, "%s is already declared on line %d; an inherited call cannot be redeclared", name, first.Pos.Line)
		}
		call := l.call(pair)
		call.Index = len(c.class.Calls)
		c.class.Calls, c.calls = append(c.class.Calls, call.Call), append(c.calls, call)
	}
}

func (l *loader) call(pair yamldoc.Pair) ownCall {
	l.Identifier(pair.Key, "a call")
	s := l.Settings(pair.Value, keys.Call)
	call := &model.Call{
		Decl:     s.Decl(pair.Key),
		Reliable: s.Bool("reliable"),
		Limit:    s.Number("limit"),
	}
	from, _ := s.Choice("from")
	call.From = model.Caller(from)
	s.Need("to", "call "+call.Name)
	to, written := s.Choice("to")
	if written {
		call.To = model.Target(to)
		s = s.As(call.To.String(), "a call with `to: "+call.To.String()+"`")
	}
	call.Args = &model.Struct{Decl: call.Decl, Fields: l.fieldList(s.Raw("args"), "args", keys.Argument, "call "+call.Name, nil).fields}
	return ownCall{call, s}
}
