package form

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/repwright/repwright/internal/design/expression"
	"github.com/repwright/repwright/internal/design/jsonvalue"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/yamldoc"
)

const scenarioInputs = model.InputClock | model.InputRandom | model.InputSelf

func (b *builder) scenario() {
	b.doc()
	b.amount("seed", "Seed", "1", "One file and one seed always give the same run.")
	b.amount("duration", "Duration", "10s, or the longest trace", "How long the scenario acts, such as 30s.")
	b.box("area", "Area", "100, 100", "Width and height about the origin, or x1, y1, x2, y2. Objects with no position are scattered over it.", asList)
	b.adders(Lists(b.item)...)

	b.heading("Walls (x1, y1, x2, y2)", "Segments that block net.line_of_sight.")
	b.points(In(b.item, "walls"), "From x1, y1 to x2, y2.", "x1", "y1", "x2", "y2")

	b.heading("Expectations", "What must hold at the end of a run. `repwright sim` fails when one does not.")
	expect := In(b.item, "expect")
	var places []Item
	for _, key := range b.Keys(expect) {
		places = append(places, In(expect, key))
	}
	if b.single(expect) {
		places = []Item{expect}
	}
	for _, place := range places {
		entry(b.add(Row{
			Control: Box, Place: place, Values: []string{b.Text(place)}, Hints: []string{"converged && kbps_down < 64"},
			Code: true, Wide: true, Complete: expression.CompleteExpectation,
			Write: func(values ...string) ([]Edit, error) { return []Edit{{Set, place, scalar(values[0])}}, nil },
		}))
	}
	b.adders(expect)
}

// points adds a row of numbers for each entry of a list.
func (b *builder) points(list Item, help string, axes ...string) {
	for _, key := range b.Keys(list) {
		place, hints := In(list, key), axes
		if len(axes) == 3 && len(b.Keys(place)) == 2 {
			hints = axes[:2]
		}
		entry(b.numbers(place, "", help, hints, replace(place))).Wide = true
	}
	b.adders(list)
}

// mostMembers is how many members of a group are offered by name.
const mostMembers = 16

// cast lists the scenario's groups of clients or of objects, and their first members.
func (b *builder) cast(keys ...string) []string {
	var groups, members []string
	for _, key := range keys {
		for _, group := range b.Children(In(b.item[:2], key)) {
			name := b.Name(group)
			count, _ := strconv.Atoi(b.Text(In(group, "count")))
			groups = append(groups, name)
			for i := range min(count, mostMembers) {
				members = append(members, name+strconv.Itoa(i+1))
			}
		}
	}
	return append(groups, members...)
}

// who adds a box for the name of a group or of one of its members.
func (b *builder) who(key, label, hint, help string, among ...string) {
	b.amount(key, label, hint, help+" Press Down for the names.").Complete = words(b.cast(among...))
}

func (b *builder) clientValues() []*model.Field {
	if b.Design == nil {
		return nil
	}
	return b.Design.Client
}

func (b *builder) client() {
	b.short = "name"
	b.doc()
	b.amount("count", "Count", "one", "How many clients, named with 1, 2 and so on after the name.")
	b.viewRows("", "1mbit", "every tick")
	b.amount("join", "Joins at", "0s", "When it connects.")
	b.amount("leave", "Leaves at", "never", "When it disconnects.")
	b.check("demo", "Recorder", false, "It records a replay: net.demo is true for it.")
	b.link("0ms", "0%", "independent")
	b.values("set", "Client values", "What conditions read as client.NAME.", b.clientValues(), nil)
}

func (b *builder) viewRows(view, budget, rate string) {
	b.box("view", "View", view, "The objects that it views from, with commas between them. A group pairs member by member.",
		asOneOrList).Complete = words(b.cast("objects"))
	b.amount("budget", "Budget", budget, "The most that the server sends it in a second, such as 256kbit.")
	b.amount("rate", "Packet rate", rate, "Packets a second.")
}

func (b *builder) link(time, share, burst string) {
	b.heading("Link", "The network between this client and the server. Each figure holds each way.")
	link := b.under("link")
	link.amount("latency", "Latency", time, "The delay one way, such as 50ms.")
	link.amount("jitter", "Jitter", time, "The delay varies evenly by up to this much, either way.")
	link.amount("loss", "Loss", share, "The share of packets lost, such as 2%.")
	link.amount("burst", "Burst", burst, "How many packets in a row are lost, on average.")
	link.amount("duplicate", "Duplicate", share, "The share of packets that arrive twice.")
	link.amount("reorder", "Reorder", share, "The share of packets that arrive late.")
}

// assignments adds a row for each key of the map under key, and a list from which to add another field.
func (b *builder) assignments(key string, fields []*model.Field, row func(*builder, string) *Row, start func(*model.Field) string) {
	m := b.under(key)
	written := b.Keys(m.base)
	for _, name := range written {
		entry(row(m, name))
	}
	var rest []string
	for _, f := range fields {
		if f.Derive == nil && !slices.Contains(written, f.Name) {
			rest = append(rest, f.Name)
		}
	}
	if len(rest) == 0 {
		return
	}
	b.add(Row{
		Control: Choice, Place: m.base, Values: []string{"Add…"}, Options: rest,
		Write: func(values ...string) ([]Edit, error) {
			i := slices.IndexFunc(fields, func(f *model.Field) bool { return f.Name == values[0] })
			return m.put(change{values[0], start(fields[i])}), nil
		},
	})
}

// values adds the rows of a map of literals, such as `set`. Their expressions read the fields in scope.
func (b *builder) values(key, title, help string, fields, scope []*model.Field) {
	if len(fields) == 0 && b.own(key) == nil {
		return
	}
	b.heading(title, help+" A leading = starts an expression, as in =rand(1, 100).")
	complete := completer(b.scope(scope, scenarioInputs))
	b.assignments(key, fields, func(m *builder, name string) *Row {
		row := m.literal(name, name, "", "A value, or = and an expression.")
		row.Complete = func(text string, cursor int) []expression.Completion {
			if cursor == 0 || !strings.HasPrefix(text, "=") {
				return nil
			}
			return complete(" "+text[1:], cursor)
		}
		return row
	}, func(f *model.Field) string {
		yaml, _ := asLiteral(string(jsonvalue.Append(nil, f.Type, f.Type.Default, jsonvalue.Names{Design: b.Design}))) // JSON is YAML
		return yaml
	})
}

func (b *builder) object() {
	b.doc()
	class := b.class(b.choice("class", "Class", "", b.Keys(Item{"classes"}), "The class of its objects.").Values[0])
	var fields []*model.Field
	if class != nil {
		fields = class.Fields
	}
	b.amount("count", "Count", "one", "How many objects, named with 1, 2 and so on after the name.")
	b.who("owner", "Owner", "nobody", "A client or an object. A group pairs member by member.", "clients", "objects")
	b.amount("spawn", "Spawns at", "0s", "When it appears.")
	b.amount("lifetime", "Lifetime", "for ever", "How long until it is destroyed.")
	b.amount("respawn", "Respawn", "never", "The pause before it comes again.")
	b.move()
	b.values("set", "First values", "The fields' values at the spawn.", fields, fields)
	b.heading("Every tick", "Expressions that give fields their next value. They also see time, tick, dt, index, rand and chance.")
	b.assignments("drive", fields, func(m *builder, name string) *Row {
		return m.expr(name, name, "", "Such as chance(0.01) ? rand(1, 100) : "+name+".", b.scope(fields, scenarioInputs))
	}, func(f *model.Field) string { return scalar(cmp.Or(nowAndThen(f), f.Name)) })
	b.trace(fields)
}

// moveKeys lists the settings of each kind of motion.
var moveKeys = map[string]string{
	"wander": "speed turn", "orbit": "speed radius center", "patrol": "speed points", "ballistic": "speed velocity gravity",
}

func (b *builder) move() {
	b.heading("Motion", "Steers the class's position and facing.")
	m := b.under("move")
	if is(b.own("move"), yamldoc.Scalar) {
		m.short = "kind"
	}
	row := m.choice("kind", "Kind", none, []string{"wander", "orbit", "patrol", "ballistic"},
		"wander: turns at random. orbit: circles. patrol: visits points in a loop. ballistic: flies and falls.")
	kind := row.Values[0]
	row.Write = func(values ...string) ([]Edit, error) {
		if values[0] == none {
			return b.put(change{"move", ""}), nil
		}
		changes := []change{{"kind", values[0]}}
		for _, key := range strings.Fields(moveKeys[kind])[min(1, len(moveKeys[kind])):] { // all have a speed
			changes = append(changes, change{key, ""})
		}
		return m.put(changes...), nil
	}
	for _, key := range strings.Fields(moveKeys[kind]) {
		switch key {
		case "speed":
			m.amount(key, "Speed", "5", "Length a second.")
		case "turn":
			m.amount(key, "Turn", "90", "It turns by up to this many degrees a second.")
		case "radius":
			m.amount(key, "Radius", "10", "Of the circle.")
		case "center":
			m.box(key, "Centre", "beside its start", "x, y, z of the circle's centre.", asList)
		case "velocity":
			m.box(key, "Velocity", "random, 45° up", "x, y, z at the spawn.", asList)
		case "gravity":
			m.amount(key, "Gravity", "9.81", "Length a second squared, downward.")
		case "points":
			b.note("The points that it visits in turn (x, y, z):")
			b.points(In(m.base, key), "A point of the round.", "x", "y", "z")
		}
	}
}

func (b *builder) trace(fields []*model.Field) {
	b.heading("Trace", "Plays recorded values from a CSV file with time and id columns. Each id is an object.")
	t := b.under("trace")
	if is(b.own("trace"), yamldoc.Scalar) {
		t.short = "file"
	}
	row := t.box("file", "File", "none", "The CSV's path, relative to the design.", asText)
	write := row.Write
	row.Control = NameBox
	row.Write = func(values ...string) ([]Edit, error) {
		if strings.TrimSpace(values[0]) == "" {
			return b.put(change{"trace", ""}), nil
		}
		return write(values...)
	}
	if b.own("trace") == nil {
		return
	}
	t.choice("step", "Step", "time", []string{"time", "frame"}, "time: follows the clock. frame: plays the n-th distinct time at tick n.")
	t.assignments("columns", fields, func(m *builder, name string) *Row {
		return m.box(name, name, "", "The column that feeds this field, or one for each axis with commas between them.", asOneOrList)
	}, func(f *model.Field) string {
		if axes := f.Type.Kind.Axes(); axes > 1 {
			return list([]string{"x", "y", "z", "w"}[:axes]...)
		}
		return scalar(f.Name)
	})
}

// eventKeys lists what an event can do to each kind of target.
var eventKeys = map[string]string{
	"object": "object set owner priority show hide reset call from args tear_off destroy",
	"client": "client set link budget rate view",
}

func (b *builder) event() {
	b.doc()
	b.amount("at", "At", "0s", "It runs at the first tick at or after this time.")
	b.amount("every", "Every", "once", "It runs again at this interval.")
	b.amount("until", "Until", "the end", "It runs no more from this time.")
	target := "object"
	if b.own("client") != nil {
		target = "client"
	}
	b.add(Row{
		Control: Choice, Label: "Acts on", Help: "An event changes objects or clients.",
		Values: []string{target}, Options: []string{"object", "client"},
		Write: func(values ...string) ([]Edit, error) {
			var changes []change
			for _, key := range strings.Fields(eventKeys[target]) {
				changes = append(changes, change{key, ""})
			}
			first := map[string]change{"object": {"priority", "1"}, "client": {"budget", "64kbit"}}[values[0]]
			return b.put(append(changes, change{values[0], firstOf(b.cast(values[0] + "s"))}, first)...), nil
		},
	})
	if target == "object" {
		b.objectEvent()
		return
	}
	b.who("client", "Client", "", "A client or a group.", "clients")
	b.viewRows("unchanged", "unchanged", "unchanged")
	b.link("unchanged", "unchanged", "unchanged")
	b.values("set", "Client values", "What conditions read as client.NAME.", b.clientValues(), nil)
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
	b.who("object", "Object", "", "An object or a group.", "objects")
	class := b.classOf(text(b.own("object")))
	if class == nil {
		class = &model.Class{}
	}
	b.heading("Change it", "")
	b.who("owner", "New owner", "unchanged", "A client or an object, or null for nobody.", "clients", "objects")
	b.amount("priority", "Priority", "unchanged", "Its priority from now on.")
	b.who("show", "Show to", "", "Makes it relevant to these clients, whatever its class says.", "clients")
	b.who("hide", "Hide from", "", "Makes it irrelevant to these clients.", "clients")
	b.who("reset", "Reset for", "", "Lets its class decide again for these clients.", "clients")
	b.check("tear_off", "Tear off", false, "It leaves replication after a last update, and clients keep their copy.")
	b.check("destroy", "Destroy", false, "It is removed everywhere.")
	b.values("set", "Set fields", "The fields' new values.", class.Fields, class.Fields)

	b.heading("Call", "")
	var calls []string
	for _, call := range class.Calls {
		calls = append(calls, call.Name)
	}
	row := b.choice("call", "Call", none, calls, "A call of the object's class.")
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
		caller := "the server"
		if call.To == model.ToServer {
			caller = ""
		}
		b.who("from", "From", caller, "The client that makes the call.", "clients")
		b.values("args", "Arguments", "Those left out take their default.", call.Args.Fields, class.Fields)
	}
}
