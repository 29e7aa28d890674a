package stage

import "github.com/repwright/repwright/internal/unit"

// Playback says how a run plays its capture.
type Playback struct {
	File string
	// Start is the captured server's number for the run's tick 0.
	Start unit.Tick
	// Exact reports that every tick so far has sent the very bytes that the server sent.
	Exact bool
	// Reason says why the run is simulating, and Since from which of its ticks. They are unset while it is Exact.
	Reason string
	Since  unit.Tick
	// Unmatched says what the capture or the design has and the other lacks, a sentence each.
	Unmatched []string
}

// Summary returns a sentence that says how far the run can be trusted.
func (p *Playback) Summary() string {
	if p.Exact {
		return "This is an exact replay: the server sent these very bytes."
	}
	return "This is simulating, because " + p.Reason + "."
}
