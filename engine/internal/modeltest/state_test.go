package modeltest_test

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/design/value"
)

// state is what an object of any class holds. Classes differ in the order, codes and conditions of these fields.
type state struct {
	Pulse  int64
	Place  engine.Vec2
	Yaw    float64
	Level  int
	Team   int
	Lit    bool
	Target engine.ObjectID
	Secret string
	Scroll string
	Items  []int
	Scores map[int]int
	Hit    hit

	cargo []value.Value // quantized; nil after a write
}

type hit struct {
	Landed bool
	Damage int
}

const placeStep = 1.0 / 64

// quantized returns the state as a client is to receive it.
func (s state) quantized() state {
	s.Place.X = math.Round(s.Place.X/placeStep) * placeStep
	s.Place.Y = math.Round(s.Place.Y/placeStep) * placeStep
	s.Level = min(max(s.Level, 0), 100)
	if !s.Hit.Landed {
		s.Hit.Damage = 0
	}
	return s
}

// defaults is what a client reads in a field that it has never been sent.
var defaults = state{Level: 7}

type fieldIndex int

const (
	pulseField fieldIndex = iota
	placeField
	yawField
	levelField
	teamField
	litField
	targetField
	secretField
	scrollField
	itemsField
	scoresField
	hitField
	fieldCount
)

// field is one of state's fields: its declaration, and the means to handle it without knowing its type.
type field struct {
	name, declared string
	coded          bool // it takes `predict` and `code`
	same           func(a, b *state) bool
	text           func(*state) string
	// notify registers a function that gets the field's old value, in a state that is otherwise zero.
	notify func(*engine.Mirror[state], func(*engine.Proxy[state], *state)) error
}

func fieldOf[F any](name, declared string, coded bool, in func(*state) *F, same func(a, b F) bool) field {
	return field{
		name: name, declared: declared, coded: coded,
		same: func(a, b *state) bool { return same(*in(a), *in(b)) },
		text: func(s *state) string { return fmt.Sprintf("%.40s", fmt.Sprint(*in(s))) },
		notify: func(m *engine.Mirror[state], report func(*engine.Proxy[state], *state)) error {
			return engine.Notify(m, name, func(p *engine.Proxy[state], old F) {
				var before state
				*in(&before) = old
				report(p, &before)
			})
		},
	}
}

func plain[F comparable](name, declared string, coded bool, in func(*state) *F) field {
	return fieldOf(name, declared, coded, in, func(a, b F) bool { return a == b })
}

var fields = [fieldCount]field{
	pulseField:  plain("pulse", "int", true, func(s *state) *int64 { return &s.Pulse }),
	placeField:  plain("place", "vec2, range: [-4096, 4096], precision: 0.015625", true, func(s *state) *engine.Vec2 { return &s.Place }),
	yawField:    plain("yaw", "angle, bits: 8", true, func(s *state) *float64 { return &s.Yaw }),
	levelField:  plain("level", "int, range: [0, 100], default: 7", true, func(s *state) *int { return &s.Level }),
	teamField:   plain("team", "Team", false, func(s *state) *int { return &s.Team }),
	litField:    plain("lit", "bool", false, func(s *state) *bool { return &s.Lit }),
	targetField: plain("target", "ref", false, func(s *state) *engine.ObjectID { return &s.Target }),
	secretField: plain("secret", "string, max: 8", false, func(s *state) *string { return &s.Secret }),
	scrollField: plain("scroll", "string, max: 4000", false, func(s *state) *string { return &s.Scroll }),
	itemsField:  fieldOf("items", "array, of: Small, max: 12", true, func(s *state) *[]int { return &s.Items }, slices.Equal),
	scoresField: fieldOf("scores", "map, key: Small, of: Small, max: 4", true, func(s *state) *map[int]int { return &s.Scores }, maps.Equal),
	hitField:    plain("hit", "Hit", true, func(s *state) *hit { return &s.Hit }),
}

// value returns a field as the server takes it.
func (s *state) value(f fieldIndex) value.Value {
	number := func(n int) value.Value { return value.Int(int64(n)) }
	var items []value.Value
	switch f {
	case pulseField:
		return value.Int(s.Pulse)
	case placeField:
		return value.Vector(value.Vec{s.Place.X, s.Place.Y})
	case yawField:
		return value.Float(s.Yaw)
	case levelField:
		return number(s.Level)
	case teamField:
		return number(s.Team)
	case litField:
		return value.Bool(s.Lit)
	case targetField:
		return value.Ref(s.Target)
	case secretField:
		return value.Text(s.Secret)
	case scrollField:
		return value.Text(s.Scroll)
	case itemsField:
		for _, item := range s.Items {
			items = append(items, number(item))
		}
	case scoresField:
		for _, key := range slices.Sorted(maps.Keys(s.Scores)) {
			items = append(items, value.List(number(key), number(s.Scores[key])))
		}
	case hitField:
		items = []value.Value{value.Bool(s.Hit.Landed), number(s.Hit.Damage)}
	}
	return value.List(items...)
}

// store hands a field's value to the server.
func (o *object) store(f fieldIndex) { o.values[o.class.places[f].Index] = o.state.value(f) }

// write changes one field at random. It replaces slices and maps, since earlier states share them.
func (g *game) write(o *object, f fieldIndex) {
	if f >= fieldCount {
		g.writeCargo(o, f)
		return
	}
	defer o.store(f)
	s := &o.state
	switch f {
	case pulseField:
		s.Pulse += pick(g.dice, 1, -1, 1000, g.Int64())
	case placeField:
		s.Place = g.somewhere()
	case yawField:
		s.Yaw = 45 * float64(g.IntN(8))
	case levelField:
		s.Level = g.between(-5, 105)
	case teamField:
		s.Team = g.IntN(2)
	case litField:
		s.Lit = !s.Lit
	case targetField:
		s.Target = 0
		if len(g.objects) > 0 && g.chance(0.85) {
			s.Target = pick(g.dice, g.objects...).id
		}
	case secretField:
		s.Secret = g.markedText(origin{object: o, field: f}, 1)
	case scrollField:
		s.Scroll = g.markedText(origin{object: o, field: f}, g.textLength())
	case itemsField:
		at := g.IntN(len(s.Items) + 1)
		end := min(at+g.IntN(3), len(s.Items))
		s.Items = slices.Concat(s.Items[:at], g.Perm(g.IntN(4)), s.Items[end:])
		s.Items = s.Items[:min(len(s.Items), 12)]
	case scoresField:
		s.Scores = map[int]int{}
		for range g.IntN(4) {
			s.Scores[g.IntN(4)] = g.IntN(3)
		}
	case hitField:
		s.Hit = hit{g.chance(0.5), g.IntN(16)}
	}
}

func (g *game) somewhere() engine.Vec2 { return engine.Vec2{X: g.around(40), Y: g.around(40)} }

// textLength returns a number of marks: in some games, now and then, more than a packet holds.
func (g *game) textLength() int {
	if g.chance(g.bulk) {
		return g.between(100, 400)
	}
	return g.IntN(3)
}
