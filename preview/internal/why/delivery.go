package why

import (
	"slices"
	"strconv"

	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/text/figure"
)

// delivery says how far the object's latest state has got.
func (q *question) delivery() {
	a := q.account
	if a.Lost {
		q.say("The update sent at tick %d was lost, so it is due again.", a.SentAt)
	}
	q.accuracy()
	switch a.Delivery {
	case trace.Current:
		if q.estimated() {
			q.say("The last update was of tick %d, and is acknowledged.", a.Acked)
		} else {
			q.say("Its copy is up to date: the last update was of tick %d, and is acknowledged.", a.Acked)
		}
	case trace.InFlight:
		q.inFlight()
	case trace.Waiting:
		q.waiting()
	case trace.RateLimited:
		q.rateLimited()
	case trace.Leaving:
		q.say("An earlier copy has to be removed first.")
	case trace.Absent:
	}
	q.staleness()
}

// staleness says how old the client's copy is, whatever the server believes.
func (q *question) staleness() {
	if !q.Has || q.held.Stale == 0 {
		return
	}
	age := figure.Duration(insight.Seconds(q.source.Design(), q.held.Stale))
	if q.held.Error > 0 {
		q.say("Its copy is %s old, and is shown %s from the truth.", age, figure.Number(q.held.Error))
	} else {
		q.say("Its copy is %s old.", age)
	}
}

func (q *question) inFlight() {
	sent := q.account.SentAt
	switch {
	case q.Has && q.held.Tick >= sent:
		q.say("The update of tick %d has arrived, and its acknowledgement is in flight.", sent)
	case slices.Contains(q.client.Losses, sent):
		q.say("It was last sent at tick %d, when the link lost a packet; the server has yet to find out.", sent)
	case q.Has:
		q.say("The update of tick %d is in flight (latency %v); %s holds that of tick %d.",
			sent, q.client.Link.Latency, q.client.Name, q.held.Tick)
	default:
		q.say("It was sent at tick %d, and is in flight (latency %v).", sent, q.client.Link.Latency)
	}
}

func (q *question) waiting() {
	a, waited := q.account, figure.Count(q.account.Waited+1, "tick") // it was passed over on this one too
	switch prioritizer := q.object.Class.Prioritizer; {
	case a.Outcome == trace.OverCount && prioritizer != nil:
		q.say("It has been waiting %s for its turn: the prioritizer %s sends %s a tick.",
			waited, prioritizer.Name, figure.Count(prioritizer.Limit, "object"))
	case a.Position > 0:
		q.say("It has been waiting %s: %s in the queue with priority %s, and the budget of %s kbit/s ended after %d.",
			waited, ordinal(a.Position), figure.Number(a.Priority), figure.Plain(float64(q.client.Budget)/1000), a.Cutoff)
	case q.client.Rate > 0:
		q.say("It is waiting for %s's next packet: its `rate` is %s a second.", q.client.Name, figure.Plain(q.client.Rate))
	default:
		q.say("It has been waiting %s for room in the budget of %s kbit/s.", waited, figure.Plain(float64(q.client.Budget)/1000))
	}
}

func (q *question) rateLimited() {
	a := q.account
	rate := q.object.Class.Rate
	if rate != nil {
		q.say("Its change waits until tick %d: the `rate` of %s is %s a second.",
			a.NextTick, q.object.Class.Name, q.worked(rate, a.Env))
		return
	}
	q.say("Its change waits until tick %d: the `rate` of %s is %s packets a second.",
		a.NextTick, q.client.Name, figure.Plain(q.client.Rate))
}

func ordinal(n int) string {
	suffix := "th"
	last := n % 10
	if last >= 1 && last <= 3 && n/10%10 != 1 {
		suffix = [...]string{"st", "nd", "rd"}[last-1]
	}
	return strconv.Itoa(n) + suffix
}
