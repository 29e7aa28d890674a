package export

import (
	"fmt"

	"github.com/repwright/repwright/export/internal/compare"
	"github.com/repwright/repwright/internal/design/evolve"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/schema"
)

// Difference is what changed from one schema to another. Scenarios, comments and spelling are no part of it.
type Difference struct {
	// Compatible reports whether a client on the old schema can play with a server on the new one: the fingerprints are
	// the same, or the server has a version and accepts the client's.
	Compatible bool `json:"compatible"`

	// Verdict says why, in a sentence for people.
	Verdict string `json:"verdict"`

	Changes []Change `json:"changes"`

	// ClientLosses says what such a client does not see as the server has it, and CallLosses what the server does not
	// get of its calls. Both are empty if it cannot play at all.
	ClientLosses []string `json:"client_losses"`
	CallLosses   []string `json:"call_losses"`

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
	admission := evolve.Admit(now, old.Version, before.Fingerprint() == after.Fingerprint())
	d := Difference{
		Compatible: admission.Plays(), Verdict: verdict(admission, before, after),
		Changes: []Change{}, ClientLosses: []string{}, CallLosses: []string{}, SaveLosses: []string{},
	}
	for _, change := range compare.Designs(old, now, admission) {
		d.Changes = append(d.Changes, Change(change))
	}
	for _, loss := range evolve.Losses(old, now, evolve.Options{Medium: evolve.Archive}) {
		d.SaveLosses = append(d.SaveLosses, loss.String())
	}
	if admission != evolve.Mapped {
		return d
	}
	for _, loss := range evolve.Losses(now, old, evolve.Options{Medium: evolve.Wire}) {
		if loss.Reply {
			d.CallLosses = append(d.CallLosses, loss.String())
		} else {
			d.ClientLosses = append(d.ClientLosses, loss.String())
		}
	}
	return d
}

func verdict(admission evolve.Admission, before, after *schema.Schema) string {
	old, now := model.Of(before), model.Of(after)
	switch admission {
	case evolve.Same:
		return fmt.Sprintf("Compatible: builds of the two can talk (fingerprint %s).", after.Fingerprint())
	case evolve.Mapped:
		return fmt.Sprintf("Compatible: clients of version %d can play with a server of version %d.", old.Version, now.Version)
	case evolve.TooOld:
		if old.Version == 0 {
			return "Incompatible: the old clients have no version, so they need their own fingerprint, and are told to update."
		}
		return fmt.Sprintf("Incompatible: clients of version %d are told to update, since oldest_version is %d.", old.Version, now.OldestVersion)
	case evolve.Mismatch:
	}
	return fmt.Sprintf("Incompatible: builds of the two cannot talk (fingerprints %s and %s).", before.Fingerprint(), after.Fingerprint())
}
