package tune

import (
	"bytes"
	"context"
	"encoding/base64"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/codec/wire2"
	"github.com/repwright/repwright/internal/codec/wire2/fit"
	"github.com/repwright/repwright/internal/text/yamledit"
	"github.com/repwright/repwright/internal/unit"
)

// fittedKey is the design's key for what the tuner fits.
const fittedKey = "fitted"

// HeldOut is how the fitting does on play that it has not seen: the bytes of a run's second half, without and with
// entries that were fitted on its first half.
type HeldOut struct{ Before, After int64 }

// classOf returns the class that a `fitted` entry belongs to.
func classOf(entry string) string {
	class, _, _ := strings.Cut(entry, ".")
	return class
}

// fittedEdits returns the edits that give a design the entries that fit the samples before end. An old entry stays
// if the scenario has nothing to say of it, and goes if its field has.
func (t *tuner) fittedEdits(survey *wire2.Survey, end unit.Tick) (edits []Edit) {
	old, kept := map[string][]byte{}, map[string]bool{}
	for _, entry := range t.design.Fitted {
		old[entry.Name] = entry.Data
	}
	for _, site := range survey.Sites {
		kept[site.Name] = kept[site.Name] || site.Total() == 0
	}
	for _, entry := range fit.Entries(survey, end) {
		kept[entry.Name] = true
		if !bytes.Equal(entry.Data, old[entry.Name]) {
			edits = append(edits, Edit{yamledit.Path{fittedKey, entry.Name}, base64.StdEncoding.EncodeToString(entry.Data)})
		}
	}
	for _, entry := range t.design.Fitted {
		if !kept[entry.Name] {
			edits = append(edits, Edit{Path: yamledit.Path{fittedKey, entry.Name}})
		}
	}
	return edits
}

// proposeFitted makes one proposal for the entries of each class.
func (t *tuner) proposeFitted(survey *wire2.Survey) {
	byClass := map[string]*Proposal{}
	for _, edit := range t.fittedEdits(survey, math.MaxInt64) {
		class := classOf(edit.Path[1])
		if byClass[class] == nil {
			byClass[class] = &Proposal{Target: class, Remark: "they lose nothing", Kind: FittedEntries, regardless: t.design.Class(class) == nil}
			t.Proposals = append(t.Proposals, byClass[class])
		}
		byClass[class].Edits = append(byClass[class].Edits, edit)
	}
}

// measureHeldOut fits on the first half of the run of a file, and measures on the second.
func (t *tuner) measureHeldOut(ctx context.Context, file *yamledit.File, surveyed *outcome) {
	edits := t.fittedEdits(surveyed.survey, surveyed.half)
	if len(edits) == 0 {
		return
	}
	fitted := t.play(ctx, t.with(file, edits...), unlimited, countBytes)
	t.HeldOut = HeldOut{surveyed.bytes - surveyed.firstHalfBytes, fitted.bytes - fitted.firstHalfBytes}
}

// applyFitted makes edits to `fitted`. It writes the whole map once, where each edit would parse the file again.
func applyFitted(file *yamledit.File, edits []Edit) error {
	entries := map[string]string{}
	for _, pair := range file.Get(yamledit.Path{fittedKey}).Entries() {
		entries[pair.Key.Value] = pair.Value.Value
	}
	for _, e := range edits {
		entries[e.Path[1]] = e.Value
		if e.Value != "" && file.Get(yamledit.Path{"classes", classOf(e.Path[1])}) == nil {
			return fmt.Errorf("%s: %w", e.Path, errGone)
		}
	}
	var block strings.Builder
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		if entries[name] != "" {
			fmt.Fprintf(&block, "%q: %q\n", name, entries[name])
		}
	}
	if block.Len() == 0 {
		return file.Delete(yamledit.Path{fittedKey})
	}
	return file.Set(yamledit.Path{fittedKey}, block.String())
}

// leastMoves is how often a lane must change to count as exercised.
const leastMoves = 10

// noteIdleTargets names the numbers that the scenario did not exercise, wholly or in some component.
func (t *tuner) noteIdleTargets(survey *wire2.Survey) {
	const mostNamed = 8
	var idle []string
	groups := sitesByTarget(survey)
	for _, g := range t.targets {
		if len(groups[g.name]) > 0 && !g.argument { // a call's arguments always go whole
			idle = append(idle, idleParts(g.name, groups[g.name])...)
		}
	}
	if len(idle) > mostNamed {
		idle = append(idle[:mostNamed], fmt.Sprintf("and %d more", len(idle)-mostNamed))
	}
	if len(idle) > 0 {
		t.note("The scenario hardly changes these, so their motion keeps its default code: %s.", strings.Join(idle, ", "))
	}
}

// idleParts names a target if none of its lanes was exercised, and otherwise those that were not.
func idleParts(name string, group []*wire2.Surveyed) (idle []string) {
	for lane := range group[0].Lanes {
		var moves int64
		for _, site := range group {
			moves += site.Lanes[lane].Moves
		}
		if moves < leastMoves {
			idle = append(idle, fmt.Sprintf("component %d of %s", lane+1, name))
		}
	}
	if len(idle) == len(group[0].Lanes) {
		return []string{name}
	}
	return idle
}
