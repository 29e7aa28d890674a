package guess

import (
	"fmt"
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/design/model"
)

// findSeries returns what the fields can be fed from.
func (im *importer) findSeries() []*series {
	var all []*series
	for _, c := range im.columns {
		switch {
		case c.use != "":
		case c.Tuple:
			c.claim("its axes are the columns below", true)
		default:
			all = append(all, newSeries(c.Name, c.Label, c))
		}
	}
	var owners []string
	chosen := len(im.options.ID) > 0 || len(im.options.Position) > 0 && !strings.Contains(im.options.Position[0], model.IDMark)
	if !chosen && im.identify(len(im.rows), im.ids...).count == 1 {
		owners = findOwners(findVectors(all))
	}
	if len(owners) < 2 {
		if len(im.ids) == 0 {
			im.found("id", "none, so the file is about one object")
		}
		return all
	}
	for _, c := range im.ids {
		c.claim("left out: not about one object", false)
	}
	im.Findings = slices.DeleteFunc(im.Findings, func(f Finding) bool { return f.What == "id" })
	im.ids, im.spec.ID, im.spec.IDs = nil, nil, owners
	im.found("id", fmt.Sprintf("a group of columns for each of %s", brief(owners)))
	return mergeGroups(all, owners)
}

// brief lists the first few names.
func brief(names []string) string {
	const most = 6
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most-1], ", "), len(names)-most+1)
	}
	return strings.Join(names, ", ")
}

// findOwners returns the objects that each have a position of their own among the vectors. It returns none if a
// position belongs to nobody in particular, since the others are then more about the same object.
func findOwners(vectors []*vector) []string {
	positions := slices.DeleteFunc(vectors, func(v *vector) bool { return !v.mayBePosition() })
	if slices.ContainsFunc(positions, func(v *vector) bool { return len(v.owner()) == 0 }) {
		return nil
	}
	// The names differ in their owners alone: ann_pos_x, bo_pos_x. Failing that, in all but the axis: ann_pos_x, ball_x.
	for _, ownerOf := range []func(*vector) []word{(*vector).owner, func(v *vector) []word { return v.stem }} {
		var owners, patterns []string
		for _, v := range positions {
			label, words := v.axes[0].label, ownerOf(v)
			start, end := words[0].start, words[len(words)-1].end
			if start < v.at.start && end > v.at.start {
				return nil
			}
			owners, patterns = append(owners, label[start:end]), append(patterns, label[:start]+model.IDMark+label[end:])
		}
		if len(slices.Compact(patterns)) == 1 {
			return owners
		}
	}
	return nil
}

// mergeGroups joins the columns whose names differ only in their owner.
func mergeGroups(all []*series, owners []string) (merged []*series) {
	isOwner := map[string]bool{}
	for _, owner := range owners {
		isOwner[owner] = true
	}
	byName := map[string]*series{}
	for _, s := range all {
		start, end := longestRun(s, isOwner)
		if end == 0 {
			s.columns[0].claim("left out: not about one object", false)
			continue
		}
		name := s.name[:start] + model.IDMark + s.name[end:]
		group := byName[name]
		if group != nil {
			group.columns = append(group.columns, s.columns...)
			group.add(&s.profile)
			continue
		}
		byName[name] = newSeries(name, s.label[:start]+" "+s.label[end:], s.columns...)
		merged = append(merged, byName[name])
	}
	return merged
}

// longestRun returns the longest run of words in a label that is an owner, in bytes. end is 0 if there is none.
func longestRun(s *series, isOwner map[string]bool) (start, end int) {
	var edges []int
	for _, w := range s.words {
		edges = append(edges, w.start, w.end)
	}
	for _, at := range axesIn(s.words) {
		edges = append(edges, at.start, at.end)
	}
	for _, from := range edges {
		for _, to := range edges {
			if to-from > end-start && isOwner[s.label[from:to]] {
				start, end = from, to
			}
		}
	}
	return start, end
}
