package canon

import (
	"encoding/base64"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/repwright/repwright/internal/design/model"
)

// Printer gives the settings of declarations whose values may name the design's classes.
type Printer struct{ Design *model.Design }

// Top returns the design's own settings.
func (p Printer) Top() (s Settings) {
	if p.Design.Name != "" {
		s.text("name", p.Design.Name)
	}
	s = s.withDoc(p.Design.Doc)
	s.int("tick_rate", p.Design.TickRate)
	if p.Design.Version != 0 {
		s.int("version", int(p.Design.Version))
		s.int("oldest_version", int(p.Design.OldestVersion))
	}
	if p.Design.UpdateMessage != "" {
		s.text("update_message", p.Design.UpdateMessage)
	}
	return s
}

// Fitted returns a fitted table as one line of YAML.
func Fitted(f *model.Fitted) string { return strconv.Quote(base64.StdEncoding.EncodeToString(f.Data)) }

// EnumValue returns the settings of an enum's value, less its name.
func EnumValue(e *model.Enum, name string) (s Settings) {
	s.was(e.Former[name])
	return s.withDoc(e.Docs[name])
}

// NamedType returns the settings of an entry of `types`.
func (p Printer) NamedType(t *model.NamedType) Settings {
	return p.typeOf(t.Type, false).withDoc(t.Doc)
}

// ClientValue returns the settings of an entry of `client`.
func (p Printer) ClientValue(f *model.Field) Settings { return p.typeOf(f.Type, false).withDoc(f.Doc) }

// Argument returns the settings of a call's argument.
func (p Printer) Argument(f *model.Field) Settings { return p.computed(f, false).withDoc(f.Doc) }

// Member returns the settings of a struct's member.
func (p Printer) Member(f *model.Field) Settings { return stored(p.computed(f, false), f) }

// Field returns the settings of a class's field.
func (p Printer) Field(f *model.Field) Settings {
	s := p.computed(f, true)
	s.condition("when", f.When)
	if f.Notify {
		s.bool("notify", true)
	}
	s.expr("simulate", f.Simulate)
	if f.Snap != 0 {
		s.add("smooth", "{snap: "+number(f.Snap)+"}")
	} else if f.Smooth {
		s.bool("smooth", true)
	}
	if f.Accuracy != nil {
		s.add("accuracy", "{within: "+number(f.Accuracy.Within)+", per_distance: "+number(f.Accuracy.PerDistance)+"}")
	}
	return stored(s, f)
}

func (p Printer) computed(f *model.Field, outermost bool) Settings {
	s := p.typeOf(f.Type, outermost)
	s.expr("if", f.If)
	s.expr("else", f.Else)
	s.expr("derive", f.Derive)
	return s
}

func stored(s Settings, f *model.Field) Settings {
	if f.Local {
		s.bool("replicate", false)
	}
	s.bool("save", f.Save)
	s.was(f.Was)
	return s.withDoc(f.Doc)
}

// Struct returns a struct's settings, less its members.
func Struct(structure *model.Struct) (s Settings) {
	if structure.Parent != nil {
		s.text("extends", structure.Parent.Name)
	}
	s.was(structure.Was)
	return s.withDoc(structure.Doc)
}

// Class returns a class's settings, less its fields and calls. Inherited expressions are left to be
// inherited, since a name in one could mean something else among the heir's fields.
func Class(c *model.Class) Settings {
	s, parent := Doc(c.Doc), &model.Class{}
	if c.Parent != nil {
		parent = c.Parent
		s.text("extends", parent.Name)
	}
	s.was(c.Was)
	s.add("role", c.Role.String())
	s.add("baseline", c.Baseline.String())
	s.optional("position", path(c.Position), parent.Position != nil || c.Field("position") != nil)
	s.optional("facing", path(c.Facing), parent.Facing != nil)
	if c.Sight != 0 || parent.Sight != 0 {
		s.add("sight", number(c.Sight))
	}
	if c.History != 0 || parent.History != 0 {
		s.add("history", duration(c.History))
	}
	if c.Rate != parent.Rate {
		s.optional("rate", "", c.Rate == nil)
		s.expr("rate", c.Rate)
	}
	if c.Priority == nil {
		s = append(s, Setting{Key: "priority", Value: "1", Meaning: "1.0"})
	} else if c.Priority != parent.Priority || c.Priority.Reads.Constant() {
		s.expr("priority", c.Priority)
	}
	prioritizer := ""
	if c.Prioritizer != nil {
		prioritizer = c.Prioritizer.Name
	}
	s.optional("prioritizer", prioritizer, parent.Prioritizer != nil)
	if c.Relevance != parent.Relevance {
		s = append(s, relevance(c.Relevance))
	}
	return s
}

// optional adds a name, or null if there is none and one would otherwise be assumed.
func (s *Settings) optional(key, name string, assumed bool) {
	if name != "" {
		s.text(key, name)
	} else if assumed {
		s.add(key, "null")
	}
}

func path(p model.Path) string {
	names := make([]string, len(p))
	for i, f := range p {
		names[i] = f.Name
	}
	return strings.Join(names, ".")
}

func relevance(r model.Relevance) Setting {
	var s Settings
	s.expr("always", r.Always)
	if r.OwnerOnly {
		s.bool("owner_only", true)
	}
	if r.FollowOwner {
		s.add("follow", "owner")
	} else if r.Follow != nil {
		s.text("follow", r.Follow.Name)
	}
	s.expr("never", r.Never)
	s.given("within", r.Within)
	s.condition("when", r.When)
	if r.Linger != 0 {
		s.add("linger", duration(r.Linger))
	}
	return Setting{"relevance", s.String(), listOf(s, func(one Setting) string { return one.Key + " " + one.Meaning }), s}
}

// Call returns a call's settings, less its arguments.
func Call(call *model.Call) Settings {
	s := Doc(call.Doc)
	s.was(call.Was)
	s.add("to", call.To.String())
	s.bool("reliable", call.Reliable)
	s.condition("when", call.When)
	if call.From != model.FromOwner {
		s.add("from", call.From.String())
	}
	if call.Input != nil {
		s.text("input", call.Input.Name)
	}
	s.expr("validate", call.Validate)
	s.given("limit", call.Limit)
	return s
}

// Prioritizer returns a prioritizer's settings.
func Prioritizer(p *model.Prioritizer) (s Settings) {
	s.add("kind", p.Kind.String())
	if p.Kind == model.View {
		s.add("angle", number(p.Angle))
	}
	if slices.Contains([]model.PrioritizerKind{model.Sphere, model.View}, p.Kind) {
		s.add("inner", number(p.Inner))
		s.add("outer", number(p.Outer))
		s.add("inner_priority", number(p.InnerPriority))
		s.add("outer_priority", number(p.OuterPriority))
		s.add("outside_priority", number(p.OutsidePriority))
	}
	s.given("limit", float64(p.Limit))
	if p.Like != nil {
		s.text("like", p.Like.Name)
	}
	s.add("owner_boost", number(p.OwnerBoost))
	s.given("throttle", float64(p.Throttle))
	return s.withDoc(p.Doc)
}

func duration(d time.Duration) string { return strings.ReplaceAll(d.String(), "µ", "u") }
