package modeltest_test

import (
	"fmt"
	"strings"

	"github.com/repwright/repwright/internal/test/testgen"
)

// design is a random schema, as text for the engine and as data for the model.
type design struct {
	text     strings.Builder
	tickRate int
	classes  []*class
	values   *testgen.Gen
}

type class struct {
	name   string
	parent *class
	role   string
	placed bool
	sight  float64 // 0 for none
	rate   int     // the most updates a second that its `rate` ever allows; 0 for no limit
	relevance
	*members
	compiled
}

type relevance struct {
	always, never, when condition
	ownerOnly           bool
	follow              string
	within              float64 // 0 for none
	linger              int     // in ticks
}

// members is what a subclass inherits and cannot change.
type members struct {
	when     []condition // by fieldIndex, cargo included
	notifies [fieldCount]bool
	calls    []*callKind
}

func (m *members) fieldCount() fieldIndex { return fieldIndex(len(m.when)) }

type callKind struct {
	name, to       string
	reliable       bool
	fromAnyone     bool
	when, validate condition
	limit          int // 0 for none
}

const preamble = `client: {side: Team, clearance: {type: int, range: [0, 100]}}
types: {Small: {type: int, range: [0, 15]}}
prioritizers:
  near: {kind: sphere, inner: 10, outer: 40, owner_boost: 2}
  ahead: {kind: view, angle: 90, outer: 60, throttle: 2}
  few: {kind: count, limit: 1}
  mine: {kind: custom, throttle: 1}
enums:
%s  Team: [red, blue]
structs:
%s  Hit: {fields: {landed: bool, damage: {type: Small, if: landed}}}
classes:`

var prioritizers = []string{"near", "ahead", "few", "mine"}

func newDesign(d dice, tickRate int) *design {
	s := &design{tickRate: tickRate, values: testgen.New(d.Uint64())}
	classes := d.between(1, 4)
	enums, structs := s.values.Declarations(classes)
	s.line("tick_rate: %d", s.tickRate)
	s.line(preamble, enums, structs)
	for i := range classes {
		c := &class{name: fmt.Sprint("C", i)}
		s.line("  %s:", c.name)
		if i > 0 && d.chance(0.3) {
			c.parent = pick(d, s.classes...)
			c.members = c.parent.members
			s.line("    extends: %s", c.parent.name)
		} else {
			c.members = &members{when: make([]condition, int(fieldCount)+d.IntN(mostCargo+1))}
			s.addFields(d, c)
			s.addCalls(d, c)
		}
		s.addSettings(d, c)
		s.addRelevance(d, c)
		s.classes = append(s.classes, c)
	}
	return s
}

func (s *design) line(format string, args ...any) { fmt.Fprintf(&s.text, format+"\n", args...) }

// keys is a YAML map on one line.
type keys []string

func (k *keys) add(key string, value any) { *k = append(*k, fmt.Sprintf("%s: %v", key, value)) }

func (k *keys) addCondition(key string, c condition) {
	if c.holds != nil {
		k.add(key, `"`+c.text+`"`)
	}
}

func (k keys) String() string { return "{" + strings.Join(k, ", ") + "}" }

func (s *design) addFields(d dice, c *class) {
	s.line("    fields:")
	s.line("      twice: {type: int, derive: level * 2}")
	s.line("      last_input: {type: int, when: owner_only}")
	conditional := pick(d, 0, 0.3, 0.8)
	for _, i := range d.Perm(int(c.fieldCount())) {
		if fieldIndex(i) >= fieldCount {
			s.addCargo(d, c, fieldIndex(i), conditional)
			continue
		}
		f, k := fields[i], keys{}
		k.add("type", f.declared)
		if f.coded {
			k.add("predict", pick(d, "delta", "linear", "none"))
			k.add("code", pick(d, "auto", "0", "5"))
		}
		if fieldIndex(i) == litField && d.chance(0.3) {
			c.members.when[i] = neverPreset
			s.line("      lit: {type: bool, replicate: false}")
			continue
		}
		if c.notifies[i] = d.chance(0.5); c.notifies[i] {
			k.add("notify", true)
		}
		switch {
		case fieldIndex(i) == pulseField: // always due, so that every object can be seen to get its turn
		case fieldIndex(i) == scrollField && d.chance(0.7): // so that conditions turn false in mid-transfer
			c.members.when[i] = d.expression(fieldTerms)
		case d.chance(conditional):
			c.members.when[i] = pick(d, pick(d, presets...), d.expression(fieldTerms))
		}
		k.addCondition("when", c.members.when[i])
		s.line("      %s: %v", f.name, k)
	}
}

func (s *design) addCargo(d dice, c *class, f fieldIndex, conditional float64) {
	k := keys{s.values.Type()}
	c.members.when[f] = d.maybe(conditional, fieldTerms)
	k.addCondition("when", c.members.when[f])
	s.line("      %s: %v", f.name(), k)
}

func (s *design) addCalls(d dice, c *class) {
	s.line("    calls:")
	s.line("      Steer: {to: server, input: last_input, args: {serial: int}}")
	for i := range 6 {
		call := &callKind{name: fmt.Sprint("Call", i), to: []string{"all", "client", "server"}[i/2], reliable: i%2 == 0}
		k := keys{"args: {serial: int, power: Small, about: ref, text: {type: string, max: 4000}}"}
		k.add("to", call.to)
		k.add("reliable", call.reliable)
		switch call.to {
		case "all":
			call.when = d.maybe(0.5, audienceTerms)
			k.addCondition("when", call.when)
		case "server":
			call.fromAnyone = d.chance(0.3)
			if call.fromAnyone {
				k.add("from", "anyone")
			}
			call.validate = d.maybe(0.4, validateTerms)
			k.addCondition("validate", call.validate)
			if call.limit = pick(d, 0, 0, 1, 3); call.limit > 0 {
				k.add("limit", call.limit)
			}
		}
		s.line("      %s: %v", call.name, k)
		c.calls = append(c.calls, call)
	}
}

// addSettings gives every setting, so that none is inherited.
func (s *design) addSettings(d dice, c *class) {
	c.role = pick(d, "simulated", "simulated", "autonomous", "autonomous", "autonomous")
	if len(s.classes) > 0 && d.chance(0.1) {
		c.role = "none"
	}
	position, sight, rate := "null", "null", "null"
	if c.placed = d.chance(0.9); c.placed {
		position = "place"
	}
	if c.placed && d.chance(0.3) {
		c.sight = float64(d.between(10, 50))
		sight = fmt.Sprint(c.sight)
	}
	if d.chance(0.3) {
		c.rate = d.between(2, 9)
		rate = fmt.Sprintf(pick(d, "%d", `"lit ? %d : 1"`, `"net.distance < 20 ? %d : 2"`), c.rate)
	}
	s.line("    role: %s\n    position: %s\n    facing: yaw\n    sight: %s\n    rate: %s", c.role, position, sight, rate)
	s.line("    history: %s", pick(d, "0s", "0s", "300ms"))
	s.line("    baseline: %s", pick(d, "acked", "sent"))
	s.line("    priority: %s", pick(d, "1", "0.3", "4", `"net.owner ? 5 : 1"`, `"0.5 + level / 20"`))
	s.line("    prioritizer: %s", pick(d, "null", pick(d, prioritizers...)))
}

func (s *design) addRelevance(d dice, c *class) {
	r, k := &c.relevance, keys{}
	if d.chance(0.15) {
		s.line("    relevance: null")
		return
	}
	r.always, r.never, r.when = d.maybe(0.2, objectTerms), d.maybe(0.25, objectTerms), d.maybe(0.35, pairTerms)
	k.addCondition("always", r.always)
	k.addCondition("never", r.never)
	k.addCondition("when", r.when)
	r.ownerOnly = d.chance(0.1)
	k.add("owner_only", r.ownerOnly)
	if r.follow = pick(d, "", "", "", "owner", "target"); r.follow != "" {
		k.add("follow", r.follow)
	}
	if c.placed && d.chance(0.6) {
		r.within = float64(d.between(15, 60))
		k.add("within", r.within)
	}
	if tenths := pick(d, 0, 0, 1, 5, 20); tenths > 0 {
		r.linger = tenths * s.tickRate / 10
		k.add("linger", fmt.Sprint(tenths*100, "ms"))
	}
	s.line("    relevance: %v", k)
}
