package scenario

import (
	"strings"

	"github.com/repwright/repwright/internal/design/expression"
	"github.com/repwright/repwright/internal/design/keys/limit"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/yamldoc"
	"github.com/repwright/repwright/schema/internal/read"
)

// scope is what a scenario's expressions see: of an object of class, or of a client if that is nil.
func (l *loader) scope(class *model.Class) expression.Scope {
	scope := expression.Scope{Design: l.design, Inputs: model.InputClock | model.InputRandom}
	if class != nil {
		scope.Fields, scope.Inputs = class.Fields, scope.Inputs|model.InputSelf
	}
	return scope
}

// writable reads the path of something that a scenario gives a value to.
func (l *loader) writable(n *read.Node, fields []*model.Field, owner string) model.Path {
	path := l.Path(n, fields, owner)
	for _, f := range path {
		if f.Derive != nil {
			l.Errorf(n, "%s is derived from other fields, so it cannot be set", f.Name)
		}
	}
	return path
}

// valueReader reads what is assigned to something of type t.
type valueReader func(n *read.Node, t *model.Type, what string) *model.Literal

func (l *loader) assignments(n *read.Node, key string, fields []*model.Field, owner string, value valueReader) (list []model.Assignment) {
	for _, pair := range l.Pairs(n, key, limit.Fields) {
		path := l.writable(pair.Key, fields, owner)
		if path != nil {
			list = append(list, model.Assignment{
				Pos: read.At(pair.Key), Path: path, Value: value(pair.Value, path[len(path)-1].Type, pair.Key.Value),
			})
		}
	}
	return list
}

// literals returns a reader of values in which a leading = starts an expression.
func (l *loader) literals(class *model.Class) valueReader {
	l.values.Expr = func(n *read.Node, want *model.Type) *model.Expr {
		if !l.IsExpr(n, "the value") {
			return nil
		}
		return l.Compile(n, n.Value[1:], 1, l.scope(class), want)
	}
	return l.values.Parse
}

func (l *loader) fieldValues(n *read.Node, class *model.Class) []model.Assignment {
	return l.assignments(n, "set", class.Fields, "class "+class.Name, l.literals(class))
}

func (l *loader) clientValues(n *read.Node) []model.Assignment {
	return l.assignments(n, "set", l.design.Client, "client", l.literals(nil))
}

// drives reads expressions. What cannot be one (a list, a map, null, an object's name) is a literal.
func (l *loader) drives(n *read.Node, class *model.Class) []model.Assignment {
	asLiteral := l.literals(class)
	return l.assignments(n, "drive", class.Fields, "class "+class.Name, func(n *read.Node, t *model.Type, what string) *model.Literal {
		_, isObject := l.lookup(n.Value)
		isObject = isObject && t.Kind == model.Ref && model.Find(l.Finder, class.Fields, n.Value) == nil
		if n.Kind != yamldoc.Scalar || n.IsNull() || isObject || strings.HasPrefix(n.Value, "=") {
			return asLiteral(n, t, what)
		}
		return &model.Literal{Expr: l.Expr(n, what, l.scope(class), t)}
	})
}
