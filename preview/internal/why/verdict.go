package why

import (
	"cmp"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/inspect/trace"
)

// longerWords is for the steps whose word or two would not be plain in a verdict.
var longerWords = map[trace.Step]string{
	trace.StepWhen:      "its condition is false",
	trace.StepNever:     "a rule keeps it away",
	trace.StepFollow:    "nor is what it follows",
	trace.StepOwnerOnly: "only its owner gets it",
}

// verdict puts the finished answer in a few plain words, and says whether all is well.
func (q *question) verdict(field *model.Field) (words string, good bool) {
	switch {
	case q.client.Presence != stage.Connected:
		return "The client is not connected", false
	case q.object.TornOff:
		return "Torn off", false
	case q.object.Gone:
		return "Destroyed", false
	case !q.Relevant:
		return "Not relevant: " + cmp.Or(longerWords[q.account.Step], insight.StepWords(q.account.Step, false)), false
	case field != nil && field.Local:
		return "Server only", false
	case field != nil && !q.Due:
		return "Withheld by its condition", false
	case field != nil && q.Has && value.Equal(q.held.Fields[field.Index], q.source.State(q.object.ID)[field.Index]):
		return "Up to date", true
	}
	switch q.account.Delivery {
	case trace.Waiting:
		return q.waitingWords(), false
	case trace.RateLimited:
		return "Held back by its rate", false
	case trace.Absent, trace.Current, trace.InFlight, trace.Leaving:
	}
	if q.Has && q.skipped() {
		return "Close enough: no update needed", true
	}
	if q.Has && q.held.Stale == 0 {
		return "Up to date", true
	}
	return "On its way", true
}

func (q *question) waitingWords() string {
	switch {
	case q.account.Outcome == trace.OverCount:
		return "Waiting for its turn"
	case q.client.Rate > 0 && q.account.Priority == 0:
		return "Waiting for the next packet"
	default:
		return "Waiting for room in the budget"
	}
}
