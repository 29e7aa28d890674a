package preview

import (
	"slices"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/schema"
)

// Playback says how a run played its capture, and so how far its figures can be trusted.
type Playback struct {
	File string `json:"file"`
	// Exact reports that the run sent the very bytes that the captured server did.
	Exact bool `json:"exact"`
	// Reason says why it did not, and is empty if it did.
	Reason string `json:"reason,omitempty"`
	// StartTick is the captured server's number for the run's first tick.
	StartTick int64 `json:"start_tick"`
	// Unmatched lists what the capture or the design has and the other lacks.
	Unmatched []string `json:"unmatched"`
	// Summary is a sentence for people.
	Summary string `json:"-"`
}

// playbackOf returns nil for a run of a script.
func playbackOf(run stage.Run) *Playback {
	p := run.Playback()
	if p == nil {
		return nil
	}
	return &Playback{
		File: p.File, Exact: p.Exact, Reason: p.Reason, StartTick: int64(p.Start),
		Unmatched: append([]string{}, p.Unmatched...), Summary: p.Summary(),
	}
}

// captureNotes says how a design's capture is played, if its scenario is one.
func captureNotes(name string, src []byte, o loopback.Options) ([]string, error) {
	s, err := schema.Parse(name, src)
	if err != nil {
		return nil, err
	}
	if o.Play == "" && !slices.ContainsFunc(model.Of(s).Scenarios, func(s *model.Scenario) bool { return s.Capture != nil }) {
		return nil, nil // without reading the scenario's traces
	}
	run, err := loopback.Start(s, o)
	if err != nil {
		return nil, err
	}
	var notes []string
	played := playbackOf(stage.Of(run))
	if played != nil {
		notes = append(notes, played.Summary)
		for _, unmatched := range played.Unmatched {
			notes = append(notes, "No match: "+unmatched+".")
		}
	}
	return notes, run.Close()
}
