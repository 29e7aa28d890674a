package why

import (
	"fmt"
	"slices"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/text/figure"
)

// estimated reports whether the client carries some of the object's fields on by itself.
func (q *question) estimated() bool {
	return slices.ContainsFunc(q.account.Estimates, func(e trace.Estimate) bool { return !e.Exact })
}

// skipped reports whether the server sent no update on this tick because the client's estimates were good enough.
func (q *question) skipped() bool {
	a := &q.account
	unsent := a.Delivery != trace.Current && a.Delivery != trace.InFlight
	return q.estimated() && !unsent && a.SentAt < q.source.Tick() && !slices.ContainsFunc(a.Estimates, pastBound)
}

func pastBound(e trace.Estimate) bool { return e.Error > e.Bound }

// accuracy says how the client's estimates stand against their bounds, as the server sees it.
func (q *question) accuracy() {
	if !q.estimated() || q.account.SentAt == q.source.Tick() {
		return
	}
	if q.skipped() {
		q.say("No update is needed at this tick, because %s's own estimate will be close enough.", q.client.Name)
	}
	for _, e := range q.account.Estimates {
		verb := "within"
		if pastBound(e) {
			verb = "past"
		}
		q.say("For this tick, its %s will be off by %s, %s the bound of %s.", e.Field.Name, amount(e.Field, e.Error), verb, boundWords(e))
	}
}

func amount(f *model.Field, distance float64) string {
	if f.Type.Kind.InDegrees() {
		return figure.Number(distance) + "°"
	}
	return figure.Number(distance)
}

func boundWords(e trace.Estimate) string {
	a := e.Field.Accuracy
	if e.Bound <= a.Within {
		return amount(e.Field, e.Bound) + " (`within`)"
	}
	return fmt.Sprintf("%s (`per_distance` at %s)", amount(e.Field, e.Bound), figure.Number(e.Bound/a.PerDistance))
}
