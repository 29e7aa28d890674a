// Package condition compiles a class's `when` conditions into masks. Each is sorted by what it reads, so that
// it runs no more often than it must: never, once for the object, or for each client.
package condition

import (
	"math/bits"
	"slices"

	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/model"
)

// Due says which of a class's conditions hold for one object and client, a bit each, and what the client is
// to the object.
type Due uint64

// The bits that are not conditions.
const (
	Always     Due = 1 // the fields with no condition
	Owner      Due = 1 << 62
	Autonomous Due = 1 << 63

	Standing = Owner | Autonomous
)

// Role returns the object's role on the client.
func (d Due) Role() model.Role {
	if d&Autonomous != 0 {
		return model.RoleAutonomous
	}
	return model.RoleSimulated
}

type rule struct {
	bit  Due
	test func(*model.Env) bool
}

// Table holds one class's conditions.
type Table struct {
	// Reads is what the conditions depend on, taken together.
	Reads model.Reads

	byField     []Due            // 0 for a field that is never sent
	fields      []state.FieldSet // by bit
	firstFields [64]uint64       // by bit: the first word of fields
	byFlags     [model.NetFlags + 1]Due
	onObject    []rule
	onPair      []rule
}

// Compile sorts the conditions of a class. Fields with the same condition share a bit.
func Compile(class *state.Class) *Table {
	count := len(class.Model.Fields)
	t := &Table{byField: make([]Due, count), fields: []state.FieldSet{state.NewFieldSet(count)}}
	for flags := range t.byFlags {
		t.byFlags[flags] = Always
		if model.Input(flags)&model.NetOwner != 0 {
			t.byFlags[flags] |= Owner
		}
		if model.Input(flags)&model.NetAutonomous != 0 {
			t.byFlags[flags] |= Autonomous
		}
	}
	places := map[string]int{}
	for _, index := range class.Sent {
		place := 0
		when := class.Model.Fields[index].When
		if when != nil && (!when.Reads.Constant() || !when.Bool(&model.Env{})) {
			place = places[when.Source]
			if place == 0 {
				place = len(t.fields)
				places[when.Source] = place
				t.fields = append(t.fields, state.NewFieldSet(count))
				t.add(when, 1<<place)
			}
		}
		t.byField[index] = 1 << place
		t.fields[place].Add(index)
		t.firstFields[place] = t.fields[place][0]
	}
	slices.Sort(t.Reads.Fields)
	t.Reads.Fields = slices.Compact(t.Reads.Fields)
	return t
}

func (t *Table) add(when *model.Expr, bit Due) {
	reads := when.Reads
	t.Reads.Inputs |= reads.Inputs
	t.Reads.Fields = append(t.Reads.Fields, reads.Fields...)
	switch {
	case len(reads.Fields) == 0 && reads.Inputs&^model.NetFlags == 0:
		for flags := range t.byFlags {
			if when.Bool(&model.Env{Net: model.Input(flags)}) {
				t.byFlags[flags] |= bit
			}
		}
	case reads.Inputs&^model.InputSelf == 0:
		t.onObject = append(t.onObject, rule{bit, when.Bool})
	default:
		t.onPair = append(t.onPair, rule{bit, when.Bool})
	}
}

func run(rules []rule, env *model.Env) (due Due) {
	for _, r := range rules {
		if r.test(env) {
			due |= r.bit
		}
	}
	return due
}

// OfObject runs the conditions that read the object alone.
func (t *Table) OfObject(env *model.Env) Due { return run(t.onObject, env) }

// OfPair returns what is due, given what OfObject returned.
func (t *Table) OfPair(env *model.Env, object Due) Due {
	return t.byFlags[env.Net] | object | run(t.onPair, env)
}

// Guard returns the condition of a field.
func (t *Table) Guard(field int) Due { return t.byField[field] }

// Covers reports whether a field is due.
func (t *Table) Covers(due Due, field int) bool { return t.byField[field]&due != 0 }

// Guarding returns the conditions of those fields.
func (t *Table) Guarding(fields state.FieldSet) (due Due) {
	for i, word := range fields {
		for ; word != 0; word &= word - 1 {
			due |= t.byField[i<<6|bits.TrailingZeros64(word)]
		}
	}
	return due
}

// GuardingFirst is Guarding for some of the first 64 fields.
func (t *Table) GuardingFirst(fields uint64) (due Due) {
	if fields&t.firstFields[0] != 0 { // whoever has the object gets these
		return Always
	}
	return t.Guarding(state.FieldSet{fields})
}

// FirstFields returns which of the first 64 fields are due.
func (t *Table) FirstFields(due Due) (fields uint64) {
	for due &^= Standing; due != 0; due &= due - 1 {
		fields |= t.firstFields[bits.TrailingZeros64(uint64(due))&63]
	}
	return fields
}

// Fields returns the fields that are due. It builds them in scratch if it has to.
func (t *Table) Fields(due Due, scratch state.FieldSet) state.FieldSet {
	due &^= Standing
	if due == Always {
		return t.fields[0]
	}
	scratch = scratch[:len(t.fields[0])]
	clear(scratch)
	for ; due != 0; due &= due - 1 {
		for i, word := range t.fields[bits.TrailingZeros64(uint64(due))] {
			scratch[i] |= word
		}
	}
	return scratch
}
