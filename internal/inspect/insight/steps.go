package insight

import "github.com/repwright/repwright/internal/inspect/trace"

// StepWords says in a word or two what a step of the relevance table found.
func StepWords(step trace.Step, relevant bool) string {
	words := [...]struct{ yes, no string }{
		trace.StepRole:      {no: "server only"},
		trace.StepOverride:  {"shown", "hidden"},
		trace.StepAlways:    {yes: "always"},
		trace.StepOwner:     {yes: "its own"},
		trace.StepOwnerOnly: {no: "not owner"},
		trace.StepFollow:    {"follows", "follows"},
		trace.StepNever:     {no: "never"},
		trace.StepWithin:    {no: "too far"},
		trace.StepWhen:      {no: "condition"},
		trace.StepDefault:   {yes: "relevant"},
		trace.StepLinger:    {yes: "lingers"},
		trace.StepGone:      {no: "gone"},
	}[step]
	if relevant {
		return words.yes
	}
	return words.no
}
