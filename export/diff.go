package export

import (
	"github.com/repwright/repwright/export/internal/compare"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/schema"
)

// Difference is what changed from one schema to another. Scenarios, comments and spelling are no part of it.
type Difference struct {
	// Compatible reports whether a server on one schema and a client on the other can talk: the fingerprints
	// are the same.
	Compatible bool `json:"compatible"`

	Changes []Change `json:"changes"`

	// SaveLosses says what an archive saved under the old schema would lose when it is loaded under the new
	// one. Such an archive still opens, with defaults in place of what is lost.
	SaveLosses []string `json:"save_losses"`
}

// Change is one declaration added or removed, or one setting changed.
type Change struct {
	Kind string `json:"kind"`           // "added", "removed", "renamed", "reordered" or "changed"
	Path string `json:"path,omitempty"` // such as "Pawn.health"; empty for the design's own settings
	Key  string `json:"key,omitempty"`  // the setting that changed, such as "range" or "relevance.within"
	Old  string `json:"old,omitempty"`  // as YAML; empty when it was not there
	New  string `json:"new,omitempty"`

	// Breaking reports whether this is one of the changes that keep builds of the two from talking.
	Breaking bool `json:"breaking"`

	Text string `json:"text"` // all of the above, in a line for people
}

// Diff compares two schemas.
func Diff(before, after *schema.Schema) Difference {
	old, now := model.Of(before), model.Of(after)
	d := Difference{
		Compatible: before.Fingerprint() == after.Fingerprint(),
		Changes:    []Change{},
		SaveLosses: compare.SaveLosses(old, now),
	}
	for _, change := range compare.Designs(old, now) {
		d.Changes = append(d.Changes, Change(change))
	}
	return d
}
