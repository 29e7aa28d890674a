package script

import (
	"slices"
	"time"

	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback/internal/tracefile"
)

// schedule gives each source its schedule, and returns those for which that worked.
func (set *Set) schedule(sources []*source, rate unit.TickRate) (scheduled []*source) {
	clocks := map[string][]float64{}
	for _, s := range sources {
		name := s.group.Trace.Clock
		if name != "" {
			clocks[name] = append(clocks[name], s.file.Times...)
		}
	}
	for name, times := range clocks {
		slices.Sort(times)
		clocks[name] = slices.Compact(times)
	}
	for _, s := range sources {
		times, shared := clocks[s.group.Trace.Clock]
		if !shared {
			times = s.file.Times
		}
		var err error
		s.schedule, err = tracefile.NewSchedule(times, s.group.Trace, rate)
		if err != nil {
			set.fail(s.group, err)
			continue
		}
		scheduled = append(scheduled, s)
	}
	return scheduled
}

// warnOfDrift compares the traces that start together, each with the first few before it. Two that name different
// clocks are known to be unrelated.
func (set *Set) warnOfDrift(sources []*source) {
	const compared = 8
	bySpawn := map[time.Duration][]*source{}
	for _, s := range sources {
		earlier := bySpawn[s.group.Spawn]
		for _, other := range earlier {
			mine, theirs := s.group.Trace, other.group.Trace
			if mine.Clock != "" && theirs.Clock != "" && mine.Clock != theirs.Clock {
				continue
			}
			seconds, drifts := firstDrift(s, other)
			if drifts {
				set.Warn(s.group, "it drifts apart from %s: the time %s plays on tick %d here, and on tick %d there. To share "+
					"their start and their frames, give both the same `clock`, `step` and `start`; if they are unrelated, give each a `clock` of its own",
					theirs.File, figure.Plain(seconds), s.schedule.Tick(seconds), other.schedule.Tick(seconds))
				break
			}
		}
		if len(earlier) < compared {
			bySpawn[s.group.Spawn] = append(earlier, s)
		}
	}
}

// firstDrift returns a time that two traces play on different ticks. It prefers one that both have; failing that,
// a time of one that lies within the other may be off by a tick, since the other must round it.
func firstDrift(a, b *source) (seconds float64, drifts bool) {
	for _, seconds := range a.file.Times {
		_, shared := slices.BinarySearch(b.file.Times, seconds)
		if shared && a.schedule.Tick(seconds) != b.schedule.Tick(seconds) {
			return seconds, true
		}
	}
	for _, pair := range [][2]*source{{a, b}, {b, a}} {
		within := pair[1].file.Times
		for _, seconds := range pair[0].file.Times {
			apart := a.schedule.Tick(seconds) - b.schedule.Tick(seconds)
			if seconds >= within[0] && seconds <= within[len(within)-1] && max(apart, -apart) > 1 {
				return seconds, true
			}
		}
	}
	return 0, false
}
