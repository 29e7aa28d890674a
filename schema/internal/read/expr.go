package read

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/repwright/repwright/internal/design/expression"
	"github.com/repwright/repwright/internal/design/keys/limit"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/text/yamldoc"
)

// Broken stands for a type that could not be read. That has been reported, so nothing that depends on it is.
var Broken = &model.Type{Kind: model.Int}

// Break notes that a name's declaration is wrong, so that expressions that use it are not blamed too.
func (r *Reader) Break(name string) { r.broken[name] = true }

// IsBroken reports whether Break was called for a name.
func (r *Reader) IsBroken(name string) bool { return r.broken[name] }

// Mentioned reports whether any expression so far has this word in it.
func (r *Reader) Mentioned(name string) bool { return r.mentioned[name] }

// Expr compiles the expression at n. It returns nil if n is nil or wrong.
func (r *Reader) Expr(n *Node, what string, scope expression.Scope, want *model.Type) *model.Expr {
	if n == nil || want == Broken {
		return nil
	}
	scope.Finder = r.Finder
	if source, ok := shorthand(n, scope, want); ok {
		return r.Compile(n, source, 0, scope, want)
	}
	if want.Kind == model.Bool && !inScope(scope, n.Value) {
		if b, err := n.Bool(); err == nil {
			return expression.Constant(value.Bool(b), want, map[bool]string{true: "true", false: "false"}[b], At(n))
		}
	}
	if n.IsNumber() {
		if _, ok := Scalar(r, n, what, Float); !ok {
			return nil
		}
	}
	if !r.IsExpr(n, what) {
		return nil
	}
	return r.Compile(n, n.Value, 0, scope, want)
}

// IsExpr checks that n is text of a length that may be compiled.
func (r *Reader) IsExpr(n *Node, what string) bool {
	if n.Kind != yamldoc.Scalar {
		r.Errorf(n, "%s: expected an expression, but YAML reads this as %s; put it in quotes", what, n.Describe())
		return false
	}
	length := utf8.RuneCountInString(n.Value)
	if length > limit.ExpressionRunes {
		r.Errorf(n, "%s: the expression is %d characters long; the limit is %d", what, length, limit.ExpressionRunes)
		return false
	}
	return true
}

// shorthand returns the expression for a value written as it would be in `default`: [1, 2, 3], red or "".
func shorthand(n *Node, scope expression.Scope, want *model.Type) (source string, ok bool) {
	switch want.Kind {
	case model.Vec2, model.Vec3:
		var axes []string
		for _, item := range n.Elements() {
			if _, err := item.Float(); err != nil {
				return "", false
			}
			axes = append(axes, item.Value)
		}
		return want.Kind.String() + "(" + strings.Join(axes, ", ") + ")", len(axes) == want.Kind.Axes()
	case model.EnumKind:
		return want.Enum.Name + "." + n.Value, scope.Finder.Value(want.Enum, n.Value) >= 0 && !inScope(scope, n.Value)
	case model.String:
		return `""`, n.Kind == yamldoc.Scalar && n.Value == ""
	case model.Bool, model.Int, model.Float, model.Angle, model.Rotator, model.Normal, model.Quat, model.Flags,
		model.Bytes, model.Array, model.Map, model.StructKind, model.OneOf, model.Ref, model.ClassKind, model.Custom:
	}
	return "", false
}

func inScope(scope expression.Scope, name string) bool {
	return model.Find(scope.Finder, scope.Fields, name) != nil || model.Find(scope.Finder, scope.Args, name) != nil
}

// Condition compiles a preset or an expression. It returns nil for `always`.
func (r *Reader) Condition(n *Node, what string, scope expression.Scope) *model.Expr {
	if n == nil {
		return nil
	}
	scope.Finder = r.Finder
	source, isPreset := expression.Preset(n.Value)
	if !isPreset || inScope(scope, n.Value) {
		return r.Expr(n, what, scope, expression.BoolType)
	}
	if n.Value == "always" {
		return nil
	}
	scope.Fields, scope.Args = nil, nil
	condition := r.Compile(n, source, 0, scope, expression.BoolType)
	if condition != nil {
		condition.Preset = n.Value
	}
	return condition
}

// Compile compiles source, which starts skip characters into n's text.
func (r *Reader) Compile(n *Node, source string, skip int, scope expression.Scope, want *model.Type) *model.Expr {
	usesBroken := false
	for word := range strings.FieldsFuncSeq(source, isPunctuation) {
		r.mentioned[word] = true
		usesBroken = usesBroken || r.broken[word]
	}
	if usesBroken && r.Failed() || r.errors > limit.Problems {
		return nil
	}
	scope.Finder = r.Finder
	compiled, err := expression.Compile(source, At(n), scope, want)
	if err != nil {
		r.ExprError(n, skip, err)
		return nil
	}
	r.WarnPitfalls(n, source, skip)
	return compiled
}

// WarnPitfalls warns of operators that mean something else in other languages. source starts skip characters into
// n's text.
func (r *Reader) WarnPitfalls(n *Node, source string, skip int) {
	for _, pitfall := range expression.Pitfalls(source) {
		if r.warnings > limit.Problems {
			return
		}
		line, column := r.document.Locate(n, skip+pitfall.Offset)
		r.WarnAt(model.Pos{Line: line, Column: column}, "%s", pitfall.Message)
	}
}

func isPunctuation(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// ExprError reports err at its place inside n's text, of which the expression skips some characters.
func (r *Reader) ExprError(n *Node, skip int, err *expression.Error) {
	if r.failedAt[At(n)] {
		return
	}
	line, column := r.document.Locate(n, skip+err.Offset)
	r.ErrorAt(model.Pos{Line: line, Column: column}, "%s", err.Message)
}

// Path follows a field's name, or a dotted path through struct members. owner names the fields' holder in
// messages. It returns nil if the path is wrong or leads to something broken.
func (r *Reader) Path(n *Node, fields []*model.Field, owner string) model.Path {
	text, ok := r.Text(n, "a name in "+owner)
	if !ok {
		return nil
	}
	var path model.Path
	for name := range strings.SplitSeq(text, ".") {
		if len(path) > 0 {
			last := path[len(path)-1]
			if last.Type.Kind != model.StructKind {
				r.Errorf(n, "%s is of type %s, not a struct, so it has no member %q", last.Name, last.Type.Kind, name)
				return nil
			}
			fields, owner = last.Type.Struct.Fields, "struct "+last.Type.Struct.Name
		}
		f := model.Find(r.Finder, fields, name)
		if f == nil && !r.broken[name] && !r.broken[owner] {
			r.Errorf(n, "%s has no %q%s", owner, name, r.Hint(name, Names(fields, FieldName)))
		}
		if f == nil || f.Type == Broken {
			return nil
		}
		path = append(path, f)
	}
	return path
}

// FieldName returns a field's name, for Names.
func FieldName(f *model.Field) string { return f.Name }
