package form

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/repwright/repwright/internal/design/expression"
	"github.com/repwright/repwright/internal/design/keys"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/yamldoc"
)

const scenarioInputs = model.InputClock | model.InputRandom | model.InputSelf

func (b *builder) scenario() {
	b.doc()
	b.keyRows("seed", "duration", "transport")
	b.box("area", asList)
	for _, row := range *b.rows {
		fromCapture := slices.Equal(row.Place, In(b.item, "duration")) || slices.Equal(row.Place, In(b.item, "area"))
		if fromCapture && b.own("capture") != nil {
			row.Hints[0] = "the capture's"
		}
	}
	b.adders(b.Offered(b.item)...)
	b.capture()

	b.heading("Walls (x1, y1, x2, y2)", b.spec("walls").Help)
	b.points(In(b.item, "walls"), "From x1, y1 to x2, y2.", "x1", "y1", "x2", "y2")

	b.keyHeading("expect")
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
func (b *builder) cast(lists ...string) []string {
	var groups, members []string
	for _, key := range lists {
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
func (b *builder) who(key string, among ...string) *Row {
	row := b.amount(key)
	row.Help += " Press Down for the names."
	row.Complete = words(b.cast(among...))
	return row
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
	b.keyRows("count")
	b.viewRows()
	b.keyRows("join", "leave", "demo")
	shipped := b.box("schema", asText)
	shipped.Control, shipped.Extensions = NameBox, []string{".yaml", ".yml"}
	b.link()
	b.values("set", b.clientValues(), nil)
}

func (b *builder) viewRows() {
	b.box("view", asOneOrList).Complete = words(b.cast("objects"))
	b.keyRows("budget", "rate")
}

func (b *builder) link() {
	b.keyHeading("link")
	b.linkPreset()
	first := len(*b.rows)
	b.under("link").keyRows(keys.Link.Names()...)
	if b.table != keys.Event {
		return
	}
	for _, row := range (*b.rows)[first:] {
		if row.Control == Box {
			row.Hints[0] = "unchanged"
		}
	}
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
		Control: Choice, Place: m.base, Values: []string{"Add…"}, Options: rest, Adds: true,
		Write: func(values ...string) ([]Edit, error) {
			i := slices.IndexFunc(fields, func(f *model.Field) bool { return f.Name == values[0] })
			return m.put(change{values[0], start(fields[i])}), nil
		},
	})
}

// values adds the rows of a map of literals, such as `set`. Their expressions read the fields in scope.
func (b *builder) values(key string, fields, scope []*model.Field) {
	if len(fields) == 0 && b.own(key) == nil {
		return
	}
	b.heading(b.spec(key).Label, b.spec(key).Help+" A leading = starts an expression, as in =rand(1, 100).")
	complete := completer(b.scope(scope, scenarioInputs))
	b.assignments(key, fields, func(m *builder, name string) *Row {
		row := m.literal(name)
		row.Help = "A value, or = and an expression."
		row.Complete = func(text string, cursor int) []expression.Completion {
			if cursor == 0 || !strings.HasPrefix(text, "=") {
				return nil
			}
			return complete(" "+text[1:], cursor)
		}
		return row
	}, func(f *model.Field) string { return b.literalOf(f.Type, f.Type.Default) })
}

func (b *builder) object() {
	b.doc()
	class := b.class(b.choiceAmong("class", b.Keys(Item{"classes"})).Values[0])
	var fields []*model.Field
	if class != nil {
		fields = class.Fields
	}
	b.keyRows("count")
	b.who("owner", "clients", "objects")
	b.keyRows("spawn", "lifetime", "respawn")
	b.move()
	b.values("set", fields, fields)
	b.keyHeading("drive")
	b.assignments("drive", fields, func(m *builder, name string) *Row {
		row := m.expr(name, b.scope(fields, scenarioInputs))
		row.Help = "Such as chance(0.01) ? rand(1, 100) : " + name + "."
		return row
	}, func(f *model.Field) string { return scalar(cmp.Or(nowAndThen(f, usualChance), f.Name)) })
	b.trace(fields)
}

func (b *builder) move() {
	b.keyHeading("move")
	m := b.under("move")
	if is(b.own("move"), yamldoc.Scalar) {
		m.short = "kind"
	}
	row := m.choiceOr("kind", none, m.spec("kind").Holds.Choices)
	m.variant = row.Values[0]
	row.Write = func(values ...string) ([]Edit, error) {
		if values[0] == none {
			return b.put(change{"move", ""}), nil
		}
		return m.put(append(m.switchVariant(values[0]), change{"kind", values[0]})...), nil
	}
	for _, key := range m.table.Options(m.variant) {
		if key == "points" {
			b.note("The points that it visits in turn (x, y, z):")
			b.points(In(m.base, key), "A point of the round.", "x", "y", "z")
		} else {
			m.keyRows(key)
		}
	}
}

// How the names of the files that a scenario can play usually end.
var (
	TraceExtensions   = []string{".csv", ".tsv", ".txt"}
	CaptureExtensions = []string{".capture"}
)

// playedFile adds the heading and the File box of a trace or a capture, and returns the builder of its other keys.
func (b *builder) playedFile(key string, extensions []string) *builder {
	b.keyHeading(key)
	played := b.under(key)
	if is(b.own(key), yamldoc.Scalar) {
		played.short = "file"
	}
	row := played.box("file", asText)
	write := row.Write
	row.Control, row.Extensions = NameBox, extensions
	row.Write = func(values ...string) ([]Edit, error) {
		if strings.TrimSpace(values[0]) == "" {
			return b.put(change{key, ""}), nil
		}
		return write(values...)
	}
	return played
}

// capture adds the rows of a scenario's capture. A scenario with a cast of its own cannot have one.
func (b *builder) capture() {
	if b.own("capture") == nil && (b.own("clients") != nil || b.own("objects") != nil) {
		return
	}
	played := b.playedFile("capture", CaptureExtensions)
	if b.own("capture") == nil {
		return
	}
	played.keyRows("from", "budget")
	const asCaptured, replaced = "as captured", "replaced"
	current := asCaptured
	if played.own("link") != nil {
		current = replaced
	}
	played.add(Row{
		Control: Choice, Label: "Links", Help: played.spec("link").Help, Values: []string{current}, Options: []string{asCaptured, replaced},
		Write: func(values ...string) ([]Edit, error) {
			if values[0] == asCaptured {
				return played.put(change{"link", ""}), nil
			}
			return played.put(change{"link", "{latency: 0ms}"}), nil
		},
	})
	if current == replaced {
		played.link()
	}
}

func (b *builder) trace(fields []*model.Field) {
	t := b.playedFile("trace", TraceExtensions)
	if b.own("trace") == nil {
		return
	}
	t.keyRows(slices.DeleteFunc(slices.Clone(keys.Trace.Names()), func(key string) bool { return key == "file" || key == "columns" })...)
	t.keyHeading("columns")
	t.assignments("columns", fields, func(m *builder, name string) *Row {
		if !is(m.own(name), yamldoc.Map) {
			row := m.box(name, asOneOrList)
			row.Help = t.spec("columns").Help
			return row
		}
		long, first := m.under(name), len(*b.rows)
		long.table = keys.TraceColumn
		long.keyRows(keys.TraceColumn.Names()...)
		for i := first + 1; i < len(*b.rows); i++ {
			(*b.rows)[i].Depth = 1
		}
		row := &(*b.rows)[first]
		row.Label, row.Place = name, long.base // so that removing the entry removes all of it
		return row
	}, func(f *model.Field) string {
		axes := f.Type.Kind.Axes()
		if axes > 1 {
			return list([]string{"x", "y", "z", "w"}[:axes]...)
		}
		return scalar(f.Name)
	})
}
