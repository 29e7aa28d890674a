package scenario

import (
	"github.com/repwright/repwright/internal/design/keys"
	"github.com/repwright/repwright/internal/design/keys/limit"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/yamldoc"
	"github.com/repwright/repwright/schema/internal/read"
)

// enterClients names the groups of clients, and returns the settings of each.
func (l *loader) enterClients(n *read.Node) (settings []read.Settings) {
	total := 0
	for _, item := range l.groupList(n, "clients", limit.Clients) {
		s := l.Settings(item, keys.Client)
		group := &model.ClientGroup{}
		group.Decl = l.enter(s, "a client", model.Who{Clients: group})
		group.Count, group.Numbered = l.count(s, &total, "clients")
		l.scenario.Clients, settings = append(l.scenario.Clients, group), append(settings, s)
	}
	return settings
}

func (l *loader) groupList(n *read.Node, what string, most int) []*read.Node {
	items := l.List(n, what, most)
	l.partial = l.partial || !n.IsNull() && (n.Kind != yamldoc.List || len(items) < len(n.Items))
	return items
}

func (l *loader) readClient(group *model.ClientGroup, s read.Settings) {
	group.Views = l.views(s.Value("view"))
	group.Set = l.clientValues(s.Raw("set"))
	group.Join = s.Duration("join")
	group.Leave = s.Duration("leave")
	if group.Leave != 0 && group.Leave <= group.Join {
		l.Errorf(s.Raw("leave"), "leave (%v) must be later than join (%v)", group.Leave, group.Join)
	}
	if s.Value("schema") != nil {
		group.Schema, group.SchemaPos = s.Text("schema"), read.At(s.Value("schema"))
	}
	group.Demo = s.Bool("demo")
	group.Rate = s.Number("rate")
	group.Budget = s.BitRate("budget")
	group.Link = model.Link{}.With(l.link(s.Raw("link")))
}

func orZero[T any](given *T) (v T) {
	if given != nil {
		v = *given
	}
	return v
}

func (l *loader) link(n *read.Node) *model.LinkChange {
	s := l.Settings(n, keys.Link)
	change := l.linkFigures(s)
	change.Down = l.linkFigures(l.Settings(s.Raw("down"), keys.LinkWay))
	change.Up = l.linkFigures(l.Settings(s.Raw("up"), keys.LinkWay))
	return change
}

func (l *loader) linkFigures(s read.Settings) *model.LinkChange {
	change := &model.LinkChange{
		PacketJitter: s.OptionalDuration("packet_jitter"),
		Latency:      s.OptionalDuration("latency"),
		Jitter:       s.OptionalDuration("jitter"),
		Loss:         s.OptionalNumber("loss"),
		Duplicate:    s.OptionalNumber("duplicate"),
		Reorder:      s.OptionalNumber("reorder"),
		Burst:        s.OptionalNumber("burst"),
	}
	burst := orZero(change.Burst)
	if burst > 0 && burst < 1 {
		l.Errorf(s.Raw("burst"), "burst: a run of losses is at least 1 long, not %g", burst)
	}
	for _, key := range []string{"loss", "duplicate", "reorder"} {
		n := s.Raw(key)
		if n != nil && n.Value == "1" {
			l.WarnAt(read.At(n), "%s: 1 means every packet; write 100%% or 1%% to be clear", key)
		}
	}
	return change
}

// views reads an object, a point, or a list of those.
func (l *loader) views(n *read.Node) (views []model.ViewSpec) {
	items := l.OneOrMore(n, "view", limit.Clients)
	if len(items) > 0 && items[0].IsNumber() {
		items = []*read.Node{n}
	}
	for _, item := range items {
		if item.Kind == yamldoc.List {
			views = append(views, model.ViewSpec{Point: orZero(l.point(item, "view"))})
		} else {
			views = append(views, model.ViewSpec{Object: l.object(item)})
		}
	}
	return views
}
