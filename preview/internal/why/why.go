// Package why puts the server's own decisions into sentences, with the values that they rested on.
package why

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/repwright/repwright/internal/design/expression"
	"github.com/repwright/repwright/internal/design/jsonvalue"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/inspect/trace"
)

// The steps for a question that never reaches the relevance table.
const (
	StepAbsent = "absent" // the client is not connected
	StepUnborn = "unborn" // the object has not been spawned
)

// Answer says why a client has or lacks an object or a field.
type Answer struct {
	Relevant bool   // of the object, also when a field was asked about
	Step     string // of the relevance table, or linger, gone, StepAbsent or StepUnborn
	Has      bool   // the client holds a replicated copy of the object
	Due      bool   // the object is relevant, and any field asked about is one that the client is kept up to date on
	Verdict  string // a few plain words
	Good     bool   // the client has all that was asked about, or it is on its way
	Lines    []string
	Text     string // the lines in one
}

// question is one client and one object, and the answer so far.
type question struct {
	Answer
	source Source
	client *stage.Client
	object *stage.Object

	account trace.Explanation
	held    Held
}

// Ask answers for the source's tick. A nil field asks about the object itself.
func Ask(source Source, o *stage.Object, field *model.Field) Answer {
	c := source.Client()
	q := &question{source: source, client: c, object: o}
	switch {
	case c.Presence != stage.Connected:
		q.absent()
	case o.Gone:
		q.look()
		q.gone()
	default:
		q.look()
		q.present(field)
	}
	q.Verdict, q.Good = q.verdict(field)
	q.Text = strings.Join(q.Lines, " ")
	return q.Answer
}

// Unborn is the answer for an object that has not been spawned.
func Unborn(c *stage.Client, object string) Answer {
	text := fmt.Sprintf("%s lacks %s: it has not been spawned yet.", c.Name, object)
	return Answer{Step: StepUnborn, Verdict: "Not spawned yet", Lines: []string{text}, Text: text}
}

// look reads the client's copy.
func (q *question) look() {
	q.held = q.source.Held(q.object)
	q.Has = q.held.Has
}

func (q *question) present(field *model.Field) {
	q.account = q.explain(q.object)
	q.Relevant, q.Step, q.Due = q.account.Relevant, q.account.Step.String(), q.account.Relevant
	reason := q.reason(q.object, q.account, 0)
	q.account = q.explain(q.object) // following a chain reused the server's Env

	switch {
	case !q.Relevant && q.Has:
		q.say("%s is no longer relevant to %s: %s.", q.object.Name, q.client.Name, reason)
		q.say("Its removal has not arrived yet.")
	case !q.Relevant:
		q.say("%s lacks %s: %s.", q.client.Name, q.object.Name, reason)
	case field != nil:
		q.field(field)
		q.say("%s itself is relevant: %s.", q.object.Name, reason)
	case q.Has:
		q.say("%s has %s: %s.", q.client.Name, q.object.Name, reason)
		q.delivery()
	default:
		q.say("%s is relevant to %s, but has not arrived yet: %s.", q.object.Name, q.client.Name, reason)
		q.delivery()
	}
}

func (q *question) absent() {
	q.Step = StepAbsent
	cause := map[stage.Presence]string{
		stage.Expected: "has not joined yet",
		stage.Joining:  "is still connecting",
		stage.Left:     "has left",
		stage.Dropped:  fmt.Sprintf("was dropped (%v)", q.client.Err),
	}[q.client.Presence]
	q.say("%s gets nothing of %s: %s %s.", q.client.Name, q.object.Name, q.client.Name, cause)
}

func (q *question) gone() {
	o := q.object
	q.Step = trace.StepGone.String()
	if o.TornOff {
		q.say("%s was torn off at tick %d: it is no longer replicated, and the clients that had it keep their copy.",
			o.Name, o.Ended)
	} else {
		q.say("%s was destroyed at tick %d.", o.Name, o.Ended)
	}
	if q.Has {
		q.say("The news has not reached %s yet.", q.client.Name)
	}
}

func (q *question) say(format string, args ...any) {
	q.Lines = append(q.Lines, fmt.Sprintf(format, args...))
}

func (q *question) explain(o *stage.Object) trace.Explanation {
	return q.source.Explain(o.ID)
}

// worked writes an expression with its values put in.
func (q *question) worked(e *model.Expr, env *model.Env) string {
	return expression.Explain(e, env, q.source.Design())
}

func (q *question) show(t *model.Type, v value.Value) string { return jsonvalue.Brief(t, v, q.names()) }

func (q *question) names() jsonvalue.Names {
	return jsonvalue.Names{Design: q.source.Design(), Object: q.source.Name}
}

// ownership says who is at the top of an object's chain of owners.
func (q *question) ownership(o *stage.Object) string {
	return cmp.Or(q.source.Owner(o.ID), "no client") + " owns it"
}
