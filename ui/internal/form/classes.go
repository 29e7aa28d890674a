package form

import (
	"slices"
	"strconv"
	"strings"

	"github.com/repwright/repwright/internal/design/expression"
	"github.com/repwright/repwright/internal/design/keys"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/yamldoc"
)

// What expressions may read besides fields.
const (
	pairInputs   = model.NetFlags | model.NetViews | model.InputClient | model.InputSelf
	clientInputs = model.InputClient | model.InputSelf
)

func (b *builder) design() {
	if text(b.own("format")) != strconv.Itoa(keys.Format) {
		b.keyRows("format")
	}
	b.keyRows("name")
	b.doc()
	b.keyRows("tick_rate")
	b.heading("Releases", "Which shipped clients can play with a server that has this design.")
	b.keyRows("version", "oldest_version", "update_message")
	b.heading("Add to the design", "")
	b.adders(Lists(nil)...)
}

func (b *builder) fields() []*model.Field {
	class := b.class(b.item.Class())
	if class != nil {
		return class.Fields
	}
	return nil
}

// extends adds the choice of a parent among the items that are not this one's heirs.
func (b *builder) extends() {
	section := Parent(b.item)
	parents := slices.DeleteFunc(b.Keys(section), func(name string) bool {
		return slices.ContainsFunc(b.Lineage(In(section, name)), func(i Item) bool { return slices.Equal(i, b.item) })
	})
	b.choiceAmong("extends", parents)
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
	b.extends()
	b.keyRows("was")
	b.adders(Lists(b.item)...)
	b.fallbacks = b.Lineage(b.item)[1:]
	fields := b.fields()

	b.heading("Replication", "")
	b.keyRows("role")
	b.expr("rate", b.scope(fields, pairInputs))
	b.keyRows("baseline")
	b.expr("priority", b.scope(fields, pairInputs))
	b.choiceAmong("prioritizer", b.Keys(Item{"prioritizers"}))

	b.heading("Place in the world", "")
	b.choiceAmong("position", paths(fields, keys.PositionKinds...))
	b.choiceAmong("facing", paths(fields, keys.FacingKinds...))
	b.keyRows("sight", "history")

	b.relevance(fields)
}

func (b *builder) relevance(fields []*model.Field) {
	b.keyHeading("relevance")
	r := b.under("relevance")
	inherited, from := b.inherited("relevance")
	if inherited != nil && b.own("relevance") == nil {
		r.seed = inherited
		b.note("As in " + from + ". A change here gives this class a copy of its own.")
	}
	r.expr("always", b.scope(fields, clientInputs))
	r.keyRows("owner_only")
	var refs []string
	for _, f := range fields {
		if f.Type.Kind == model.Ref {
			refs = append(refs, f.Name)
		}
	}
	r.choiceAmong("follow", append([]string{"owner"}, refs...))
	r.expr("never", b.scope(fields, clientInputs))
	r.keyRows("within")
	r.expr("when", b.scope(fields, pairInputs))
	r.keyRows("linger")
}

func (b *builder) field() {
	b.typed()
	b.doc()
	t := b.priced()
	fields := b.fields()

	b.heading("Condition", "Which clients receive this field. While the condition fails, no bit of it goes to that client.")
	b.condition(b.scope(fields, pairInputs))
	b.add(Row{Control: Audience, Label: "Who receives it", Place: b.item})
	b.keyRows("replicate")

	b.valueRows(t)
	b.accuracy(t)

	b.heading("On the client", "")
	b.keyRows("notify")
	b.smooth()
	simulate := b.scope(fields, model.InputClock|model.InputSelf)
	simulate.DtOnly = true
	b.expr("simulate", simulate)
	b.expr("derive", b.scope(fields, 0))

	b.codingRows(t)
	b.saving()
}

// ownCondition is the preset list's entry for any other expression.
const ownCondition = "(expression)"

// condition adds a list of presets and a box for any expression, both for `when`.
func (b *builder) condition(scope expression.Scope) {
	preset := b.choiceAmong("when", expression.Presets)
	preset.Label, preset.Help, preset.Place = "Preset", "A common condition by name. Any other can be written below.", nil
	if !slices.Contains(expression.Presets, preset.Values[0]) {
		preset.Values[0] = ownCondition
	}
	row := b.expr("when", scope)
	row.Help += " Press Down for the names."
	row.Hints[0], row.Wide = "or an expression, such as net.owner", true
}

func (b *builder) accuracy(t *keys.Kind) {
	if b.own("accuracy") == nil && (t == nil || !t.Kind.TakesAccuracy()) {
		return
	}
	b.keyHeading("accuracy")
	rows := b.under("accuracy")
	within := rows.amount("within")
	writeWithin := within.Write
	within.Write = func(values ...string) ([]Edit, error) {
		if strings.TrimSpace(values[0]) == "" { // `per_distance` means nothing alone
			return b.put(change{"accuracy", ""}), nil
		}
		return writeWithin(values...)
	}
	if b.own("accuracy") != nil {
		rows.amount("per_distance")
	}
}

func (b *builder) smooth() {
	on := isTrue(b.own("smooth")) || is(b.own("smooth"), yamldoc.Map)
	b.check("smooth").Values[0] = strconv.FormatBool(on)
	if !on {
		return
	}
	row := b.under("smooth").amount("snap")
	row.Depth = 1
	row.Write = func(values ...string) ([]Edit, error) {
		typed := strings.TrimSpace(values[0])
		if typed != "" {
			return b.put(change{"smooth", "{snap: " + scalar(typed) + "}"}), nil
		}
		return b.put(change{"smooth", "true"}), nil
	}
}

func (b *builder) saving() {
	b.heading("Saving and renaming", "")
	b.keyRows("save", "was")
}

func (b *builder) structForm() {
	b.doc()
	b.extends()
	b.keyRows("was")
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
	b.expr("if", scope)
	b.expr("else", scope)
	b.expr("derive", scope)
	if b.item[0] == "structs" {
		b.keyRows("replicate")
	}
	b.valueRows(t)
	b.codingRows(t)
	if b.item[0] == "structs" {
		b.saving()
	}
}

func (b *builder) call() {
	b.doc()
	to := b.choice("to")
	b.variant = to.Values[0]
	to.Write = func(values ...string) ([]Edit, error) {
		return b.put(append(b.switchVariant(values[0]), change{"to", values[0]})...), nil
	}
	b.keyRows("reliable", "was")
	scope := b.scope(b.fields(), clientInputs|model.InputArgs)
	if call := b.Call(b.item); call != nil {
		scope.Args = call.Args.Fields
	}
	switch b.variant {
	case "server":
		b.keyRows("from")
		var counters []string
		for _, field := range b.fields() {
			if field.CanNumberInputs() {
				counters = append(counters, field.Name)
			}
		}
		b.choiceAmong("input", counters)
		b.expr("validate", scope)
		b.keyRows("limit")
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

func (b *builder) prioritizer() {
	b.doc()
	row := b.choice("kind")
	b.variant = row.Values[0]
	row.Write = func(values ...string) ([]Edit, error) {
		changes := append(b.switchVariant(values[0]), change{"kind", values[0]})
		for _, start := range []change{{"outer", "100"}, {"limit", "2"}} {
			if b.table.Takes(start.key, values[0]) && b.own(start.key) == nil {
				changes = append(changes, start)
			}
		}
		return b.put(changes...), nil
	}
	if b.takes("like") {
		others := slices.DeleteFunc(b.Keys(Parent(b.item)), func(name string) bool {
			return b.Text(Item{"prioritizers", name, "kind"}) == b.variant
		})
		b.choiceAmong("like", others)
	} else {
		b.keyRows(b.table.Options(b.variant)...)
	}
	b.keyRows("owner_boost", "throttle")
}
