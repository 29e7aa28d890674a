package scenario

import (
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/design/keys"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/schema/internal/read"
)

var allActions = slices.Concat(keys.Event.Options(keys.OnObject), keys.Event.Options(keys.OnClient))

func (l *loader) event(n *read.Node) *model.Event {
	s := l.Settings(n, keys.Event)
	e := &model.Event{
		Pos:   read.At(n),
		At:    s.Duration("at"),
		Every: s.Duration("every"),
		Until: s.Duration("until"),
	}
	if e.Until != 0 && !s.Has("every") {
		l.Errorf(s.Key("until"), "`until` needs `every`")
	} else if e.Until != 0 && e.Until <= e.At {
		l.Errorf(s.Raw("until"), "until (%v) must be later than at (%v)", e.Until, e.At)
	}
	switch {
	case s.Has("object") && s.Has("client"):
		l.Errorf(s.Key("client"), "an event acts on an `object` or on a `client`, not both; a call's sender is `from`")
	case s.Has("client"):
		l.checkActions(s, keys.OnClient, "a client")
		l.clientEvent(e, s)
	case s.Has("object"):
		l.checkActions(s, keys.OnObject, "an object")
		l.objectEvent(e, s)
	default:
		l.Errorf(n, "an event needs an `object` or a `client` to act on")
	}
	return e
}

func (l *loader) checkActions(s read.Settings, variant, subject string) {
	s.As(variant, "an event on "+subject)
	if !s.Has("set") && !slices.ContainsFunc(allActions, s.Has) && len(s.Pairs) == len(s.Node.Entries()) {
		l.Errorf(s.Node, "this event does nothing: give it set, %s", strings.Join(keys.Event.Options(variant), ", "))
	}
}

func (l *loader) clientEvent(e *model.Event, s read.Settings) {
	e.Client = l.client(s.Need("client", "an event"))
	e.Set = l.clientValues(s.Raw("set"))
	e.Budget = s.OptionalBitRate("budget")
	e.Rate = s.OptionalNumber("rate")
	e.Views, e.SetViews = l.views(s.Value("view")), s.Has("view")
	if s.Has("link") {
		e.Link = l.link(s.Raw("link"))
	}
}

func (l *loader) objectEvent(e *model.Event, s read.Settings) {
	e.Object = l.object(s.Need("object", "an event"))
	e.Owner, e.Disown = l.who(s.Value("owner"), "owner"), s.Has("owner") && s.Raw("owner").IsNull()
	e.Priority = s.OptionalNumber("priority")
	e.Show, e.Hide, e.Reset = l.client(s.Value("show")), l.client(s.Value("hide")), l.client(s.Value("reset"))
	e.From = l.client(s.Value("from"))
	e.TearOff = s.Bool("tear_off")
	e.Destroy = s.Bool("destroy")
	if e.TearOff && e.Destroy {
		l.Errorf(s.Key("destroy"), "`destroy` and `tear_off` contradict each other: clients keep a torn-off object")
	}
	for _, key := range []string{"from", "args"} {
		if s.Has(key) && !s.Has("call") {
			l.Errorf(s.Key(key), "`%s` needs a `call`", key)
		}
	}
	if s.Has("call") && s.Value("call") == nil {
		l.Errorf(s.Key("call"), "`call` needs the name of a call")
	}
	if e.Object == nil || !l.usable(e.Object.Objects.Class) {
		return
	}
	class := e.Object.Objects.Class
	e.Set = l.fieldValues(s.Raw("set"), class)
	n := s.Value("call")
	if n != nil {
		l.callEvent(e, s, class)
	}
}

func (l *loader) callEvent(e *model.Event, s read.Settings, class *model.Class) {
	name := s.Text("call")
	e.Call = class.Call(name)
	if e.Call == nil {
		l.Errorf(s.Raw("call"), "class %s has no call %q%s", class.Name, name,
			l.Hint(name, read.Names(class.Calls, func(c *model.Call) string { return c.Name })))
		return
	}
	if e.From != nil && e.Call.To != model.ToServer {
		l.Errorf(s.Key("from"), "%s has `to: %s`, so only the server can call it; leave `from` out", name, e.Call.To)
	}
	if s.Raw("from").IsNull() && e.Call.To == model.ToServer {
		l.Errorf(s.Raw("call"), "%s has `to: server`, so a client must call it; name one in `from`", name)
	}
	e.Args = l.assignments(s.Raw("args"), "args", e.Call.Args.Fields, "call "+name, l.literals(class))
}
