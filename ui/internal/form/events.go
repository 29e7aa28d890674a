package form

import (
	"errors"
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/design/keys"
	"github.com/repwright/repwright/internal/design/model"
)

func (b *builder) event() {
	b.doc()
	defer b.dropNoAction()
	b.keyRows("at", "every", "until")
	current := "object"
	if b.own("client") != nil {
		current = "client"
	}
	b.add(Row{
		Control: Choice, Label: "Acts on", Help: "An event changes objects or clients.",
		Values: []string{current}, Options: []string{"object", "client"},
		Write: func(values ...string) ([]Edit, error) {
			target := firstOf(b.cast(values[0] + "s"))
			if target == "" {
				return nil, errors.New("the scenario has no " + values[0] + "s")
			}
			return b.put(append(b.switchVariant(values[0]), change{current, ""}, change{values[0], target}, change{noAction, "{}"})...), nil
		},
	})
	if current == "object" {
		b.objectEvent()
		return
	}
	b.who("client", "clients")
	b.viewRows()
	b.link()
	b.values("set", b.clientValues(), nil)
}

// dropNoAction makes the rows of an event that does nothing yet take its empty map away when they give it an action.
func (b *builder) dropNoAction() {
	empty := In(b.item, noAction)
	if b.At(empty) == nil || len(b.Keys(empty)) > 0 {
		return
	}
	actions := slices.Concat(keys.Event.Options(keys.OnObject), keys.Event.Options(keys.OnClient))
	acts := func(e Edit) bool {
		return e.Op == Set && len(e.Place) > len(b.item) && slices.Contains(actions, e.Place[len(b.item)])
	}
	for i, row := range *b.rows {
		if row.Write == nil || Within(row.Place, empty) {
			continue
		}
		(*b.rows)[i].Write = func(values ...string) ([]Edit, error) {
			edits, err := row.Write(values...)
			if slices.ContainsFunc(edits, acts) {
				edits = append(edits, Edit{Op: Delete, Place: empty})
			}
			return edits, err
		}
	}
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
		chosen := class.Call(values[0])
		if chosen != nil {
			name = scalar(chosen.Name)
			if chosen.To == model.ToServer {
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
