package api

import (
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"
)

const module = "github.com/repwright/repwright/"

// describer writes the description of some public packages.
type describer struct {
	packages map[string]*types.Package // by path: every one that has been named
	imports  map[string]bool
	queued   map[types.Object]bool
	queue    []types.Object
	body     strings.Builder
}

func describe(public []*types.Package) string {
	d := describer{packages: map[string]*types.Package{}, imports: map[string]bool{}, queued: map[types.Object]bool{}}
	for _, p := range public {
		for _, name := range p.Scope().Names() {
			if token.IsExported(name) {
				d.nameOf(p.Scope().Lookup(name))
			}
		}
	}
	for ; len(d.queue) > 0; d.queue = d.queue[1:] {
		d.declare(d.queue[0])
	}
	head := "package api\n\n"
	for _, path := range slices.Sorted(maps.Keys(d.imports)) {
		head += fmt.Sprintf("import %s %q\n", identifier(path), path)
	}
	return head + "\n" + d.body.String()
}

var notLetters = regexp.MustCompile(`\W`)

func identifier(path string) string { return notLetters.ReplaceAllString(path, "_") }

// nameOf returns an object's name in the description. One of this module is queued, to be declared.
func (d *describer) nameOf(o types.Object) string {
	path, ours := strings.CutPrefix(o.Pkg().Path(), module)
	if !ours {
		d.imports[path] = true
		return identifier(path) + "." + o.Name()
	}
	if !d.queued[o] {
		d.queued[o] = true
		d.queue = append(d.queue, o)
	}
	name := identifier(path) + "_" + o.Name()
	if !o.Exported() || strings.Contains(path, "internal/") {
		return name
	}
	return strings.ToUpper(name[:1]) + name[1:]
}

var qualifiedName = regexp.MustCompile(`<([^<>]+)>\.(\w+)`)

// text writes a type, with the names that it has in the description.
func (d *describer) text(t types.Type) string {
	text := types.TypeString(t, func(p *types.Package) string {
		d.packages[p.Path()] = p
		return "<" + p.Path() + ">"
	})
	return qualifiedName.ReplaceAllStringFunc(text, func(name string) string {
		parts := qualifiedName.FindStringSubmatch(name)
		return d.nameOf(d.packages[parts[1]].Scope().Lookup(parts[2]))
	})
}

func (d *describer) signature(f types.Object) string {
	return strings.TrimPrefix(d.text(f.Type()), "func")
}

func (d *describer) line(format string, args ...any) { fmt.Fprintf(&d.body, format+"\n", args...) }

func (d *describer) declare(o types.Object) {
	name := d.nameOf(o)
	switch o := o.(type) {
	case *types.Const:
		if strings.HasPrefix(o.Type().String(), "untyped") {
			d.line("const %s = %s", name, o.Val().ExactString())
		} else {
			d.line("const %s %s = %s", name, d.text(o.Type()), o.Val().ExactString())
		}
	case *types.Var:
		d.line("var %s %s", name, d.text(o.Type()))
	case *types.Func:
		d.line("func %s%s { panic(0) }", name, d.signature(o))
	case *types.TypeName:
		switch t := o.Type().(type) {
		case *types.Alias:
			declared, _ := d.typeParameters(t.TypeParams())
			d.line("type %s%s = %s", name, declared, d.text(t.Rhs()))
		case *types.Named:
			d.declareType(name, t)
		}
	}
}

// typeParameters returns a list such as "[K comparable, V any]", and the same without its constraints.
func (d *describer) typeParameters(list *types.TypeParamList) (declared, used string) {
	if list.Len() == 0 {
		return "", ""
	}
	for p := range list.TypeParams() {
		declared += p.Obj().Name() + " " + d.text(p.Constraint()) + ","
		used += p.Obj().Name() + ","
	}
	return "[" + declared + "]", "[" + used + "]"
}

func (d *describer) declareType(name string, t *types.Named) {
	declared, used := d.typeParameters(t.TypeParams())
	switch under := t.Underlying().(type) {
	case *types.Interface:
		d.line("type %s%s interface {", name, declared)
		for method := range under.Methods() {
			if method.Exported() {
				d.line("\t%s%s", method.Name(), d.signature(method))
			} else {
				d.line("\t%s()", method.Name()) // it only keeps programs from implementing the interface
			}
		}
		d.line("}")
		return
	case *types.Struct:
		d.line("type %s%s struct {", name, declared)
		d.declareFields(under)
		if !types.Comparable(t) {
			d.line("\t_ func() // not comparable")
		}
		d.line("}")
	default:
		d.line("type %s%s %s", name, declared, d.text(under))
	}
	onValues := types.NewMethodSet(t)
	for selection := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		method, receiver := selection.Obj(), name+used
		if onValues.Lookup(method.Pkg(), method.Name()) == nil {
			receiver = "*" + receiver
		}
		if method.Exported() {
			d.line("func (%s) %s%s { panic(0) }", receiver, method.Name(), d.signature(method))
		}
	}
}

// declareFields writes the exported fields, and those that an unexported embedded struct promotes.
func (d *describer) declareFields(s *types.Struct) {
	for field := range s.Fields() {
		inner, isStruct := field.Type().Underlying().(*types.Struct)
		switch {
		case field.Exported() && field.Embedded():
			d.line("\t%s", d.text(field.Type()))
		case field.Exported():
			d.line("\t%s %s", field.Name(), d.text(field.Type()))
		case field.Embedded() && isStruct:
			d.declareFields(inner)
		}
	}
}
