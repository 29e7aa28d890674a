package why

import (
	"fmt"
	"math"
	"strings"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/text/figure"
)

// maxFollowed is how far along a chain of `follow` an answer goes.
const maxFollowed = 4

// reason words the step of the relevance table that decided for an object, as a clause.
func (q *question) reason(o *stage.Object, account trace.Explanation, followed int) string {
	rules, client := &o.Class.Relevance, q.client.Name
	switch account.Step {
	case trace.StepRole:
		return fmt.Sprintf("its class, %s, has `role: none`", o.Class.Name)
	case trace.StepOverride:
		if account.Relevant {
			return "the game showed it to " + client
		}
		return "the game hid it from " + client
	case trace.StepAlways:
		if rules.Always.Reads.Constant() {
			return fmt.Sprintf("its class, %s, is `always` relevant", o.Class.Name)
		}
		return "`always` holds, as " + q.worked(rules.Always, account.Env)
	case trace.StepOwner:
		if q.source.Owner(o.ID) == client {
			return client + " is its owner"
		}
		return client + " views from it"
	case trace.StepOwnerOnly:
		return "its relevance is `owner_only`, and " + q.ownership(o)
	case trace.StepFollow:
		return q.follows(o, account, followed)
	case trace.StepNever:
		return "`never` holds, as " + q.worked(rules.Never, account.Env)
	case trace.StepWithin:
		return q.outOfRange(o, account)
	case trace.StepWhen:
		return q.failedWhen(rules, account)
	case trace.StepLinger:
		return q.lingers(o, account)
	case trace.StepGone:
		return "it is gone"
	}
	return q.passed(o, account)
}

func (q *question) follows(o *stage.Object, account trace.Explanation, followed int) string {
	through, verdict := "its owner", "is not relevant"
	field := o.Class.Relevance.Follow
	if field != nil {
		through = "its `" + field.Name + "`"
	}
	if account.Relevant {
		verdict = "is relevant"
	}
	clause := fmt.Sprintf("it follows %s, %s, which %s", through, q.source.Name(account.Followed), verdict)
	leader := q.source.Object(account.Followed)
	if leader != nil && followed < maxFollowed {
		clause += ": " + q.reason(leader, q.explain(leader), followed+1)
	}
	return clause
}

func (q *question) outOfRange(o *stage.Object, account trace.Explanation) string {
	within := figure.Plain(o.Class.Relevance.Within)
	switch _, placed := o.Position(); {
	case !placed:
		return fmt.Sprintf("it needs a view `within` %s, and has no position", within)
	case math.IsInf(account.Distance, 1):
		return fmt.Sprintf("it needs a view `within` %s, and %s has no view", within, q.client.Name)
	case account.Distance <= o.Class.Relevance.Within:
		return fmt.Sprintf("%s, which is `within` %s but beyond that view's own `sight`", q.distance(account), within)
	}
	return fmt.Sprintf("%s, and `within` is %s", q.distance(account), within)
}

func (q *question) distance(account trace.Explanation) string {
	return fmt.Sprintf("it is %s from %s's nearest view", figure.Plain(math.Round(account.Distance*100)/100), q.client.Name)
}

func (q *question) failedWhen(rules *model.Relevance, account trace.Explanation) string {
	clause := "its relevance has `when`, which is false: " + q.worked(rules.When, account.Env)
	walled := !math.IsInf(account.Distance, 1)
	if rules.When.Reads.Inputs&model.NetLineOfSight != 0 && walled && !account.Env.Views.LineOfSight() {
		clause += ", with a wall in the way"
	}
	return clause
}

func (q *question) lingers(o *stage.Object, account trace.Explanation) string {
	rules, cause := &o.Class.Relevance, q.outOfRange(o, account)
	if rules.When != nil && (rules.Within == 0 || account.Distance <= rules.Within) && !rules.When.Bool(account.Env) {
		cause = q.failedWhen(rules, account)
	}
	return fmt.Sprintf("it lingers until tick %d (`linger: %v`), although %s", account.Until, rules.Linger, cause)
}

// passed lists the steps that could have said no, and did not.
func (q *question) passed(o *stage.Object, account trace.Explanation) string {
	rules := &o.Class.Relevance
	var clauses []string
	if rules.Never != nil {
		clauses = append(clauses, "`never` is false: "+q.worked(rules.Never, account.Env))
	}
	if rules.Within > 0 {
		clauses = append(clauses, fmt.Sprintf("%s, `within` %s", q.distance(account), figure.Plain(rules.Within)))
	}
	if rules.When != nil {
		clauses = append(clauses, "`when` holds: "+q.worked(rules.When, account.Env))
	}
	if clauses == nil {
		return fmt.Sprintf("no rule of %s keeps it away, so it is relevant by default", o.Class.Name)
	}
	return strings.Join(clauses, "; ")
}
