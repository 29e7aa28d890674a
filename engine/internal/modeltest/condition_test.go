package modeltest_test

import "slices"

// situation is all that an expression can read, for one object and one client on one tick.
type situation struct {
	*state
	profile
	owner, autonomous, initial, tearOff, lineOfSight bool
	distance, facing                                 float64
	power                                            int // a call's argument
}

// profile is what the server knows of a client.
type profile struct {
	side, clearance int
	demo            bool
}

// condition is one test written twice: for the schema, and in Go for the model. The zero value is a key left out.
type condition struct {
	text  string
	holds func(*situation) bool
}

// or returns the condition's answer, or the given one if it was left out.
func (c condition) or(absent bool, s *situation) bool {
	if c.holds == nil {
		return absent
	}
	return c.holds(s)
}

var neverPreset = condition{"never", func(*situation) bool { return false }}

var presets = []condition{
	{"always", func(*situation) bool { return true }},
	neverPreset,
	{"initial_only", func(s *situation) bool { return s.initial }},
	{"owner_only", func(s *situation) bool { return s.owner }},
	{"skip_owner", func(s *situation) bool { return !s.owner }},
	{"initial_or_owner", func(s *situation) bool { return s.initial || s.owner }},
	{"simulated_only", func(s *situation) bool { return !s.autonomous }},
	{"autonomous_only", func(s *situation) bool { return s.autonomous }},
	{"replay_only", func(s *situation) bool { return s.demo }},
	{"skip_replay", func(s *situation) bool { return !s.demo }},
}

// The terms that each kind of key may use.
var (
	objectTerms = []condition{
		{"lit", func(s *situation) bool { return s.Lit }},
		{"level > 50", func(s *situation) bool { return s.Level > 50 }},
		{"twice < 60", func(s *situation) bool { return s.Level < 30 }},
		{"place.x < 10", func(s *situation) bool { return s.Place.X < 10 }},
		{"2 in items", func(s *situation) bool { return slices.Contains(s.Items, 2) }},
		{"hit.damage > 3", func(s *situation) bool { return s.Hit.Damage > 3 }},
		{"team == client.side", func(s *situation) bool { return s.Team == s.side }},
		{"client.side == Team.red", func(s *situation) bool { return s.side == 0 }},
		{"level < client.clearance", func(s *situation) bool { return s.Level < s.clearance }},
	}
	pairTerms = append([]condition{
		{"net.owner", func(s *situation) bool { return s.owner }},
		{"net.autonomous", func(s *situation) bool { return s.autonomous }},
		{"net.simulated", func(s *situation) bool { return !s.autonomous }},
		{"net.demo", func(s *situation) bool { return s.demo }},
		{"net.dirty", func(*situation) bool { return true }},
		{"net.distance < 30", func(s *situation) bool { return s.distance < 30 }},
		{"net.distance == 0 || net.facing > 0.3", func(s *situation) bool { return s.distance == 0 || s.facing > 0.3 }},
		{"net.line_of_sight", func(s *situation) bool { return s.lineOfSight }},
	}, objectTerms...)
	fieldTerms = append([]condition{
		{"net.initial", func(s *situation) bool { return s.initial }},
		{"net.tear_off", func(s *situation) bool { return s.tearOff }},
	}, pairTerms...)

	powerTerm     = condition{"power > 3", func(s *situation) bool { return s.power > 3 }}
	audienceTerms = append([]condition{powerTerm, powerTerm}, pairTerms...)
	validateTerms = append([]condition{powerTerm, powerTerm}, objectTerms...)
)

// expression joins up to four of the terms at random.
func (d dice) expression(terms []condition) condition { return d.subexpression(terms, 2) }

func (d dice) subexpression(terms []condition, depth int) condition {
	if depth == 0 || d.chance(0.5) {
		return pick(d, terms...)
	}
	a, b := d.subexpression(terms, depth-1), d.subexpression(terms, depth-1)
	return pick(d,
		condition{"!(" + a.text + ")", func(s *situation) bool { return !a.holds(s) }},
		condition{"(" + a.text + ") && (" + b.text + ")", func(s *situation) bool { return a.holds(s) && b.holds(s) }},
		condition{"(" + a.text + ") || (" + b.text + ")", func(s *situation) bool { return a.holds(s) || b.holds(s) }},
	)
}

// maybe returns an expression with probability p, and otherwise a key left out.
func (d dice) maybe(p float64, terms []condition) condition {
	if d.chance(p) {
		return d.expression(terms)
	}
	return condition{}
}
