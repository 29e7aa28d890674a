// Package fit makes a design's `fitted` entries from a survey of what its server sends.
//
// Each choice is judged by the bits that it saves on the samples, less a penalty for what it adds to the entry. So
// whatever the samples say little about keeps its default, which adapts to any motion.
package fit

import (
	"github.com/repwright/repwright/internal/codec/wire2"
	"github.com/repwright/repwright/internal/unit"
)

// Entry is one entry of `fitted`.
type Entry struct {
	Name string
	Data []byte
}

// Entries fits the samples from the ticks before end. It leaves out what would gain too little.
func Entries(survey *wire2.Survey, end unit.Tick) (entries []Entry) {
	for _, site := range survey.Sites {
		fitted, worthwhile := fitSite(site, end)
		if worthwhile {
			entries = append(entries, Entry{site.Name, fitted.Bytes()})
		}
	}
	return entries
}

func fitSite(site *wire2.Surveyed, end unit.Tick) (fitted wire2.Fitted, worthwhile bool) {
	for _, lane := range site.Lanes {
		f := laneFitter{lane: lane.Lane, unused: lane.Unused, defaults: lane.Defaults}
		fitted.Lanes = append(fitted.Lanes, wire2.FittedLane{Words: f.model(lane.Before(end))})
	}
	for _, lane := range site.Floats {
		fitted.Lanes = append(fitted.Lanes, fitFloat(lane, end))
	}
	for _, lane := range fitted.Lanes {
		worthwhile = worthwhile || lane != wire2.FittedLane{}
	}
	for _, mask := range site.Masks {
		groups := fitMask(mask, end)
		fitted.Masks = append(fitted.Masks, wire2.FittedMask{Entries: site.Entries, Groups: groups})
		worthwhile = worthwhile || len(groups) > 0
	}
	return fitted, worthwhile
}

// spread returns up to most items, evenly spread over a list. The stride is odd, since lists of samples tend to
// repeat in even periods.
func spread[T any](all []T, most int) []T {
	if len(all) <= most {
		return all
	}
	var some []T
	for i := 0; i < len(all); i += len(all)/most | 1 {
		some = append(some, all[i])
	}
	return some
}
