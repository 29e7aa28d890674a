package refactor

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/repwright/repwright/internal/design/expression"
	"github.com/repwright/repwright/internal/design/model"
)

// scenarioIndex adds the mentions in one scenario, whose groups are its own.
type scenarioIndex struct {
	*index
	model *model.Scenario
}

// group is what a name such as hero, hero3 or car:17 belongs to.
type group struct {
	model.Decl
	class *model.Class // nil for clients
}

func (x *scenarioIndex) group(name string) (found *group) {
	consider := func(g group, count int, numbered, traced bool) {
		rest, ok := strings.CutPrefix(name, g.Name)
		number, err := strconv.ParseUint(rest, 10, 31)
		isMember := err == nil && numbered && rest[0] != '0' && int(number) <= count
		if ok && (rest == "" || isMember || traced && rest[0] == ':') {
			found = &g
		}
	}
	for _, g := range x.model.Clients {
		consider(group{Decl: g.Decl}, g.Count, g.Numbered, false)
	}
	for _, g := range x.model.Objects {
		consider(group{g.Decl, g.Class}, g.Count, g.Numbered, g.Trace != nil)
	}
	return found
}

func (x *scenarioIndex) who(p place) {
	for _, item := range p.oneOrMore() {
		g := x.group(item.text())
		if g != nil {
			x.use(item, 0, g.Decl)
		}
	}
}

func (x *scenarioIndex) setting(fields []*model.Field) *setting {
	return &setting{scope: x.scope(fields), object: x.who}
}

func (x *scenarioIndex) scenario(p place) {
	for _, client := range p.get("clients").items() {
		x.declareGroup(client)
		x.client(client)
	}
	for _, object := range p.get("objects").items() {
		x.declareGroup(object)
		x.object(object)
	}
	for _, event := range p.get("events").items() {
		x.event(event)
	}
	for _, expectation := range p.get("expect").oneOrMore() {
		for _, q := range expression.Questions(expectation.text()) {
			x.question(expectation, q)
		}
	}
}

func (x *scenarioIndex) declareGroup(p place) {
	name := p.or("name")
	g := x.group(name.text())
	if g != nil && g.Name == name.text() {
		x.declare(place{name.node, p.path}, g.Decl)
	}
}

func (x *scenarioIndex) client(p place) {
	x.who(p.get("view"))
	x.assignments(p.get("set"), x.design.Client, x.setting(nil))
}

func (x *scenarioIndex) object(p place) {
	x.who(p.get("owner"))
	class := x.className(p.get("class"))
	if class == nil {
		return
	}
	in := x.setting(class.Fields)
	x.assignments(p.get("set"), class.Fields, in)
	for _, e := range p.get("drive").entries() {
		f, text := x.fieldPath(e.key, 0, e.key.text(), class.Fields), e.text()
		switch {
		case f == nil:
		case text == "" || text[0] == '=' || f.Type.Kind == model.Ref && class.Field(text) == nil && x.group(text) != nil:
			x.literal(e.place, f.Type, in)
		default:
			x.expression(e.place, 0, in.scope, f.Type)
		}
	}
	for _, e := range p.get("trace").get("columns").entries() {
		x.fieldPath(e.key, 0, e.key.text(), class.Fields)
	}
}

func (x *scenarioIndex) event(p place) {
	for _, key := range []string{"object", "client", "owner", "from", "show", "hide", "reset"} {
		x.who(p.get(key))
	}
	g := x.group(p.get("object").text())
	if g == nil || g.class == nil {
		x.client(p)
		return
	}
	in := x.setting(g.class.Fields)
	x.assignments(p.get("set"), g.class.Fields, in)
	call := g.class.Call(p.get("call").text())
	if call != nil {
		x.use(p.get("call"), 0, call.Decl)
		x.assignments(p.get("args"), call.Args.Fields, in)
	}
}

// question reads received("bob", "hero1.ammo") and kbps("Pawn.Fire").
func (x *scenarioIndex) question(p place, q expression.Question) {
	if q.Client != nil {
		if g := x.group(q.Client.Text); g != nil {
			x.use(p, q.Client.Offset, g.Decl)
		}
	}
	holder, member, _ := strings.Cut(q.What.Text, ".")
	class := x.design.Class(holder)
	if class != nil {
		x.use(p, q.What.Offset, class.Decl)
	} else if g := x.group(holder); g != nil && g.class != nil {
		class = g.class
		x.use(p, q.What.Offset, g.Decl)
	} else {
		return
	}
	offset := q.What.Offset + utf8.RuneCountInString(holder) + 1
	call := class.Call(member)
	if call != nil {
		x.use(p, offset, call.Decl)
	} else {
		x.fieldPath(p, offset, member, class.Fields)
	}
}
