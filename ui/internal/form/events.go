package form

import (
	"strings"

	"github.com/repwright/repwright/internal/design/model"
)

func (b *builder) event() {
	b.doc()
	b.keyRows("at", "every", "until")
	target := "object"
	if b.own("client") != nil {
		target = "client"
	}
	b.add(Row{
		Control: Choice, Label: "Acts on", Help: "An event changes objects or clients.",
		Values: []string{target}, Options: []string{"object", "client"},
		Write: func(values ...string) ([]Edit, error) {
			changes := append(b.switchVariant(values[0]), change{target, ""}, change{"set", ""})
			first := map[string]change{"object": {"priority", "1"}, "client": {"budget", "64kbit"}}[values[0]]
			return b.put(append(changes, change{values[0], firstOf(b.cast(values[0] + "s"))}, first)...), nil
		},
	})
	if target == "object" {
		b.objectEvent()
		return
	}
	b.who("client", "clients")
	b.viewRows()
	b.link()
	b.values("set", b.clientValues(), nil)
}

// classOf returns the class of the scenario's group that a name is, or is a member of.
func (b *builder) classOf(name string) *model.Class {
	var class *model.Class
	for _, group := range b.Children(In(b.item[:2], "objects")) {
		rest, ok := strings.CutPrefix(name, b.Name(group))
		if ok && (rest == "" || class == nil && (rest[0] == ':' || strings.Trim(rest, "0123456789") == "")) {
			class = b.class(b.Text(In(group, "class")))
		}
	}
	return class
}

func (b *builder) objectEvent() {
	b.who("object", "objects")
	class := b.classOf(text(b.own("object")))
	if class == nil {
		class = &model.Class{}
	}
	b.heading("Change it", "")
	b.who("owner", "clients", "objects")
	b.keyRows("priority")
	b.who("show", "clients")
	b.who("hide", "clients")
	b.who("reset", "clients")
	b.keyRows("tear_off", "destroy")
	b.values("set", class.Fields, class.Fields)

	b.heading("Call", "")
	var calls []string
	for _, call := range class.Calls {
		calls = append(calls, call.Name)
	}
	row := b.choiceAmong("call", calls)
	call := class.Call(row.Values[0])
	row.Write = func(values ...string) ([]Edit, error) {
		name, from := "", ""
		if chosen := class.Call(values[0]); chosen != nil {
			if name = scalar(chosen.Name); chosen.To == model.ToServer {
				from = firstOf(b.cast("clients"))
			}
		}
		return b.put(change{"call", name}, change{"from", from}, change{"args", ""}), nil
	}
	if call != nil {
		from := b.who("from", "clients")
		if call.To == model.ToServer {
			from.Hints[0] = "" // a client must be named
		}
		b.values("args", call.Args.Fields, class.Fields)
	}
}
