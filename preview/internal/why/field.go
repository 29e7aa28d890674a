package why

import (
	"fmt"
	"math"

	"github.com/repwright/repwright/internal/design/jsonvalue"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/text/figure"
)

// field answers for one field of a relevant object.
func (q *question) field(f *model.Field) {
	client, name := q.client.Name, q.object.Name+"."+f.Name
	state := q.source.State(q.object.ID)
	q.Due = !f.Local && (f.Derive != nil || q.account.Due[f.Index])
	switch {
	case f.Local:
		q.say("%s lacks %s: it has `replicate: false`, so it stays on the server.", client, name)
	case f.Derive != nil:
		q.say("%s is never sent: %s computes it as `%s`.", name, client, f.Derive.Source)
		q.compare(f, state[f.Index])
		q.withheldInputs(f, map[*model.Field]bool{})
	case !q.Due:
		q.withheld(f, name)
		q.compare(f, state[f.Index])
	case !q.Has:
		q.say("%s is due to %s, but %s has not arrived yet.", name, client, q.object.Name)
		q.delivery()
	case value.Equal(q.held.Fields[f.Index], state[f.Index]):
		q.say("%s has %s = %s, the server's value%s.", client, name, q.show(f.Type, state[f.Index]), q.allowedBy(f))
		q.quantizing(f, state[f.Index])
	default:
		q.say("%s is due to %s%s.", name, client, q.allowedBy(f))
		q.compare(f, state[f.Index])
		q.delivery()
	}
}

func (q *question) compare(f *model.Field, current value.Value) {
	if q.Has {
		q.say("%s's copy holds %s, and the server has %s.",
			q.client.Name, q.show(f.Type, q.held.Fields[f.Index]), q.show(f.Type, current))
	}
}

// withheldInputs names the fields that a derived one reads, directly or not, and that are not due to the client.
func (q *question) withheldInputs(f *model.Field, seen map[*model.Field]bool) {
	for _, i := range f.Derive.Reads.Fields {
		input := q.object.Class.Fields[i]
		if seen[input] {
			continue
		}
		seen[input] = true
		if input.Derive != nil {
			q.withheldInputs(input, seen)
		} else if !q.account.Due[i] {
			q.say("It reads %s, which is not due to %s, so it uses the last value received, or else the default.", input.Name, q.client.Name)
		}
	}
}

func (q *question) withheld(f *model.Field, name string) {
	atCreation := *q.account.Env
	atCreation.Net |= model.NetInitial
	if f.When.Reads.Inputs&model.NetInitial != 0 && f.When.Bool(&atCreation) {
		q.say("%s gets %s only when the object is created, and no later change: %s.", q.client.Name, name, q.condition(f))
		return
	}
	q.say("%s lacks %s: %s.", q.client.Name, name, q.condition(f))
}

func (q *question) allowedBy(f *model.Field) string {
	if f.When == nil {
		return ""
	}
	return ": " + q.condition(f)
}

// condition words a field's `when`, with the values that decide it.
func (q *question) condition(f *model.Field) string {
	when, verdict := f.When, "is false"
	if q.Due {
		verdict = "holds"
	}
	switch {
	case when.Preset != "" && when.Reads.Inputs == model.NetOwner:
		return fmt.Sprintf("it is `%s`, and %s", when.Preset, q.ownership(q.object))
	case when.Preset != "" && when.Reads.Constant():
		return fmt.Sprintf("it is `%s`", when.Preset)
	case when.Preset != "":
		return fmt.Sprintf("it is `%s`, which %s: %s", when.Preset, verdict, q.worked(when, q.account.Env))
	}
	clause := fmt.Sprintf("its condition `%s` %s: %s", when.Source, verdict, q.worked(when, q.account.Env))
	if when.Reads.Inputs&model.NetOwner != 0 {
		clause += ", and " + q.ownership(q.object)
	}
	return clause
}

// quantizing says why the server's value is not quite the game's own, where it is not.
func (q *question) quantizing(f *model.Field, current value.Value) {
	own, t := q.object.Values[f.Index], f.Type
	exact := string(jsonvalue.Append(nil, t, own, q.names()))
	if t.Kind == model.Int && own.Int() != current.Int() || outOfRange(t, own) {
		q.say("The game's own value is %s, which is out of range and is clamped.", exact)
		return
	}
	if t.Kind.Axes() == 0 || exact == string(jsonvalue.Append(nil, t, current, q.names())) {
		return
	}
	step := ""
	switch {
	case t.Precision > 0:
		step = " of " + figure.Plain(t.Precision)
	case t.Kind == model.Angle || t.Kind == model.Rotator:
		step = " of " + figure.Number(360/math.Exp2(float64(t.Bits))) + " degrees"
	}
	q.say("The game's own value is %s: a change smaller than a step%s is no change, and is not sent.", exact, step)
}

func outOfRange(t *model.Type, v value.Value) bool {
	for axis, r := range t.Ranges {
		x := v.Axis(axis)
		if x < r.Lo-t.Precision || x > r.Hi+t.Precision {
			return true
		}
	}
	return false
}
