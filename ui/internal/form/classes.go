package form

import (
	"slices"
	"strconv"
	"strings"

	"github.com/repwright/repwright/internal/design/expression"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/yamldoc"
)

// What expressions may read besides fields.
const (
	pairInputs   = model.NetFlags | model.NetViews | model.InputClient | model.InputSelf
	clientInputs = model.InputClient | model.InputSelf
)

func (b *builder) design() {
	if text(b.own("format")) != "1" {
		b.choice("format", "Format", "", []string{"1"}, "The version of the file format.")
	}
	b.box("name", "Name", "", "Free text. It names exported files and generated code.", asText)
	b.doc()
	b.amount("tick_rate", "Tick rate", "30", "How many times a second the server steps and sends.")
	b.heading("Add to the design", "")
	b.adders(Lists(nil)...)
}

func (b *builder) fields() []*model.Field {
	if class := b.class(b.item.Class()); class != nil {
		return class.Fields
	}
	return nil
}

// extends adds the choice of a parent among the items that are not this one's heirs.
func (b *builder) extends(help string) {
	section := Parent(b.item)
	parents := slices.DeleteFunc(b.Keys(section), func(name string) bool {
		return slices.ContainsFunc(b.Lineage(In(section, name)), func(i Item) bool { return slices.Equal(i, b.item) })
	})
	b.choice("extends", "Extends", none, parents, help)
}

// paths lists the fields, and the members inside them, whose type is of one of the given kinds.
func paths(fields []*model.Field, kinds ...model.Kind) []string {
	var found []string
	for _, f := range fields {
		if slices.Contains(kinds, f.Type.Kind) {
			found = append(found, f.Name)
		}
		if f.Type.Kind == model.StructKind {
			for _, inner := range paths(f.Type.Struct.Fields, kinds...) {
				found = append(found, f.Name+"."+inner)
			}
		}
	}
	return found
}

func (b *builder) classForm() {
	b.doc()
	b.extends("It inherits that class's fields, calls and settings.")
	b.adders(Lists(b.item)...)
	b.fallbacks = b.Lineage(b.item)[1:]
	fields := b.fields()

	b.heading("Replication", "")
	b.choice("role", "Role", "simulated", []string{"simulated", "autonomous", "none"},
		"simulated: clients follow the server. autonomous: the owner also predicts it. none: it stays on the server.")
	b.expr("rate", "Rate", "every tick", "At most this many updates a second: a number or an expression.", b.scope(fields, pairInputs))
	b.choice("baseline", "Baseline", "acked", []string{"acked", "sent"},
		"What a change is coded against. acked: a loss delays nothing else. sent: smaller, but a loss stalls the object for a round trip.")
	b.expr("priority", "Priority", "1", "When the budget is short, updates arrive in proportion to this: a number or an expression.", b.scope(fields, pairInputs))
	b.choice("prioritizer", "Prioritizer", none, b.Keys(Item{"prioritizers"}), "Multiplies the priority for each client, by distance for example.")

	b.heading("Place in the world", "")
	b.choice("position", "Position", "(the field named position)", paths(fields, model.Vec2, model.Vec3), "The vector that places the object, for distances and the map.")
	b.choice("facing", "Facing", none, paths(fields, model.Angle, model.Rotator, model.Normal, model.Quat), "The field that it looks along.")
	b.amount("sight", "Sight", "", "Its owner also views from it, this far: fog of war.")

	b.relevance(fields)
}

func (b *builder) relevance(fields []*model.Field) {
	b.heading("Relevance", "Which clients have the object at all. The steps are tried in this order, and the first answer stands. An owner always has it.")
	r := b.under("relevance")
	if inherited, from := b.inherited("relevance"); inherited != nil && b.own("relevance") == nil {
		r.seed = inherited
		b.note("As in " + from + ". A change here gives this class a copy of its own.")
	}
	r.expr("always", "Always if", "false", "Yes, whatever follows: true, or an expression on fields and client.", b.scope(fields, clientInputs))
	r.check("owner_only", "Owner only", false, "No client but the owner has the object.")
	var refs []string
	for _, f := range fields {
		if f.Type.Kind == model.Ref {
			refs = append(refs, f.Name)
		}
	}
	r.choice("follow", "Follow", none, append([]string{"owner"}, refs...), "It is relevant exactly when its owner, or the object in this ref field, is.")
	r.expr("never", "Never if", "false", "No: an expression on fields and client.", b.scope(fields, clientInputs))
	r.amount("within", "Within", "any distance", "No, unless one of the client's views is this near.")
	r.expr("when", "Only when", "true", "No, unless this holds: any expression, such as net.line_of_sight.", b.scope(fields, pairInputs))
	r.amount("linger", "Linger", "0s", "How long a client keeps the object after Within or Only when says no, so that it does not flicker.")
}

func (b *builder) field() {
	b.typed()
	b.doc()
	t := b.priced()
	fields := b.fields()

	b.heading("Condition", "Which clients receive this field. While the condition fails, no bit of it goes to that client.")
	b.condition(b.scope(fields, pairInputs))
	b.add(Row{Control: Audience, Label: "Who receives it", Place: b.item})
	b.check("replicate", "Replicate", true, "Untick to keep it on the server. Expressions may still read it.")

	b.valueRows(t)

	b.heading("On the client", "")
	b.check("notify", "Notify", false, "Tell the client's code when the value changes.")
	b.smooth()
	simulate := b.scope(fields, model.InputClock|model.InputSelf)
	simulate.DtOnly = true
	b.expr("simulate", "Simulate", "", "Run each tick between updates, such as position + velocity * dt.", simulate)
	b.expr("derive", "Derive", "", "Never sent: the client computes it from other fields.", b.scope(fields, 0))

	b.codingRows(t)
	b.saving(false)
}

// ownCondition is the preset list's entry for any other expression.
const ownCondition = "(expression)"

// condition adds a list of presets and a box for any expression, both for `when`.
func (b *builder) condition(scope expression.Scope) {
	preset := b.choice("when", "Preset", "always", expression.Presets, "A common condition by name. Any other can be written below.")
	preset.Place = nil
	if !slices.Contains(expression.Presets, preset.Values[0]) {
		preset.Values[0] = ownCondition
	}
	b.expr("when", "When", "or an expression, such as net.owner",
		"An expression on the object's fields, client.NAME and net.NAME. Press Down for the names.", scope).Wide = true
}

func (b *builder) smooth() {
	on := isTrue(b.own("smooth")) || is(b.own("smooth"), yamldoc.Map)
	b.check("smooth", "Smooth", false, "Clients can read it interpolated between updates.").Values[0] = strconv.FormatBool(on)
	if !on {
		return
	}
	row := b.under("smooth").amount("snap", "Snap at", "never", "A jump this large is shown at once, as for a teleport.")
	row.Depth = 1
	row.Write = func(values ...string) ([]Edit, error) {
		if typed := strings.TrimSpace(values[0]); typed != "" {
			return b.put(change{"smooth", "{snap: " + scalar(typed) + "}"}), nil
		}
		return b.put(change{"smooth", "true"}), nil
	}
}

func (b *builder) saving(usual bool) {
	b.heading("Saving", "What goes into save archives.")
	b.check("save", "Save", usual, "Goes into save archives.")
	b.box("was", "Was named", "", "The names that it had in older archives, with commas between them.", asOneOrList)
}

func (b *builder) structForm() {
	b.doc()
	b.extends("It starts with that struct's members.")
	b.heading("Members", "")
	b.links(In(b.item, "fields"))
	b.heading("On the wire", "")
	b.add(Row{Control: Cost, Place: b.item})
	b.trial()
}

// member is the form of a struct's member, and of a call's argument.
func (b *builder) member() {
	b.typed()
	b.doc()
	t := b.priced()
	scope := b.scope(b.siblings(b.item), 0)
	b.heading("Sending", "Leave out what the receiver can work out. These expressions see the other members.")
	b.expr("if", "Only if", "always", "Sent only when this holds. It costs a bit, or none where the receiver can decide it from bools, ints and enums.", scope)
	b.expr("else", "Otherwise", "the default", "What the receiver takes when it is not sent.", scope)
	b.expr("derive", "Derive", "", "Never sent: the receiver computes it.", scope)
	if b.item[0] == "structs" {
		b.check("replicate", "Replicate", true, "Untick to keep it off the wire. An update leaves the receiver's own value alone.")
	}
	b.valueRows(t)
	b.codingRows(t)
	if b.item[0] == "structs" {
		b.saving(true)
	}
}

func (b *builder) call() {
	b.doc()
	to := b.choice("to", "Runs on", "", []string{"server", "client", "all"},
		"server: called by the owning client. client: on the owner. all: on every client that has the object.")
	target := to.Values[0]
	to.Write = func(values ...string) ([]Edit, error) {
		changes := []change{{"to", values[0]}}
		if values[0] != "server" {
			changes = append(changes, change{"validate", ""}, change{"limit", ""})
		}
		if values[0] != "all" {
			changes = append(changes, change{"when", ""})
		}
		return b.put(changes...), nil
	}
	b.check("reliable", "Reliable", false, "Runs exactly once and in order, whatever is lost. Otherwise at most once.")
	scope := b.scope(b.fields(), clientInputs|model.InputArgs)
	if call := b.Call(b.item); call != nil {
		scope.Args = call.Args.Fields
	}
	switch target {
	case "server":
		b.expr("validate", "Validate", "true", "The server drops the call unless this holds: an expression on the arguments, fields and client.", scope)
		b.amount("limit", "Limit", "none", "The most calls a second from each client.")
	case "all":
		scope.Inputs |= pairInputs
		b.heading("Condition", "Which of the clients that have the object run the call.")
		b.condition(scope)
	}
	b.heading("Arguments", "")
	b.links(In(b.item, "args"))
	if len(b.Keys(In(b.item, "args"))) > 0 {
		b.heading("On the wire", "The arguments alone. The Costs view also has what it takes to address the call.")
		b.add(Row{Control: Cost, Place: b.item})
		b.trial()
	}
}

// prioritizerKeys lists the settings of each kind of prioritizer, besides those that all have.
var prioritizerKeys = map[string]string{
	"sphere": "inner outer inner_priority outer_priority outside_priority",
	"view":   "angle inner outer inner_priority outer_priority outside_priority",
	"count":  "limit",
	"custom": "like",
}

func (b *builder) prioritizer() {
	b.doc()
	row := b.choice("kind", "Kind", "", []string{"sphere", "view", "count", "custom"},
		"sphere: by distance. view: by distance, inside a cone. count: a few objects a tick, in turn. custom: your Go code.")
	kind := row.Values[0]
	has := func(kind, key string) bool { return slices.Contains(strings.Fields(prioritizerKeys[kind]), key) }
	row.Write = func(values ...string) ([]Edit, error) {
		changes := []change{{"kind", values[0]}}
		for _, key := range strings.Fields(prioritizerKeys[kind]) {
			if !has(values[0], key) {
				changes = append(changes, change{key, ""})
			}
		}
		for _, needed := range []change{{"outer", "100"}, {"limit", "2"}} {
			if has(values[0], needed.key) && b.own(needed.key) == nil {
				changes = append(changes, needed)
			}
		}
		return b.put(changes...), nil
	}
	outerPriority := map[string]string{"sphere": "0.2", "view": "as inner"}[kind]
	for _, s := range [][4]string{
		{"angle", "Cone angle", "90", "The cone's whole width, in degrees."},
		{"inner", "Inner radius", "0", "Up to here the score is the inner priority."},
		{"outer", "Outer radius", "", "The score falls in a line from the inner radius to here."},
		{"inner_priority", "Inner priority", "1", "The score near the view."},
		{"outer_priority", "Outer priority", outerPriority, "The score at the outer radius."},
		{"outside_priority", "Outside priority", "0.1", "The score beyond the outer radius, or outside the cone."},
		{"limit", "Limit", "", "At most this many of its objects go in a tick. Owned ones go besides."},
	} {
		if has(kind, s[0]) {
			b.amount(s[0], s[1], s[2], s[3])
		}
	}
	if has(kind, "like") {
		others := slices.DeleteFunc(b.Keys(Parent(b.item)), func(name string) bool {
			return b.Text(Item{"prioritizers", name, "kind"}) == "custom"
		})
		b.choice("like", "Stand-in", none, others, "Used where your Go code is not registered under this name.")
	}
	b.amount("owner_boost", "Owner boost", "1", "Multiplies the score for the object's owner.")
	b.amount("throttle", "Throttle", "all", "Scores at most this many objects for each client and tick. The others keep their last score.")
}
