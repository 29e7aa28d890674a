package tracefile

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/unit"
)

const (
	// MaxLength is the longest time that a trace may cover.
	MaxLength = 240 * time.Hour
	// latestStart is the latest first time, in seconds, that is taken as a time in the scenario. A later one is a
	// timestamp.
	latestStart = 3600
	// leastSlack covers the error of a time in a float64, and of six decimals: 0.066667 is 2/30.
	leastSlack = time.Microsecond
	// onGrid is the share of a trace's times that must lie near a tick for it to count as recorded at the tick rate.
	onGrid = 0.9
)

// Schedule says on which tick each time of a trace plays.
type Schedule struct {
	Times []float64 // of all the traces on one clock, in seconds, ascending
	Start float64   // the time of tick 0

	rate    unit.TickRate
	byFrame bool
	slack   time.Duration // how long after a tick a time may be and still play on it
}

// NewSchedule plans a trace, given the distinct times of all the traces on its clock in ascending order.
func NewSchedule(times []float64, spec *model.Trace, rate unit.TickRate) (*Schedule, error) {
	s := &Schedule{Times: times, rate: rate, byFrame: spec.ByFrame}
	if spec.FromFirst || times[0] < 0 || times[0] > latestStart {
		s.Start = times[0]
	}
	if times[len(times)-1]-s.Start > MaxLength.Seconds() && !s.byFrame {
		return nil, fmt.Errorf("it lasts over %.0f hours; its times must be in seconds, or in the unit that `time_unit` names", MaxLength.Hours())
	}
	if !s.byFrame {
		s.slack = s.findSlack()
	}
	return s, nil
}

// Tick returns when one of Times plays.
func (s *Schedule) Tick(seconds float64) unit.Tick {
	if s.byFrame {
		frame, _ := slices.BinarySearch(s.Times, seconds)
		return unit.Tick(frame)
	}
	return s.tickWith(seconds, s.slack)
}

func (s *Schedule) tickWith(seconds float64, slack time.Duration) unit.Tick {
	return s.rate.First(max(0, duration(seconds-s.Start)-slack))
}

func duration(seconds float64) time.Duration { return time.Duration(math.Round(seconds * 1e9)) }

// findSlack allows for times that were rounded when written, such as 0.067 for tick 2 of 30 a second, and for a
// recorder that ran at the tick rate but a little early or late. Without it, such a row would slip to the next tick
// and be overwritten there.
func (s *Schedule) findSlack() time.Duration {
	period, resolution := s.rate.Time(1), s.resolution()
	third := period / 3
	slack := leastSlack
	switch {
	case s.mostlyWithin(min(resolution, third) + leastSlack):
		slack += min(resolution, third)
	case resolution <= period/10:
		slack += resolution / 2
	}
	if s.mostlyWithin(third) && s.sharedTicks(third) < s.sharedTicks(slack) {
		return third
	}
	return slack
}

// resolution returns the last decimal place that the times use, or 0 if they have more than five.
func (s *Schedule) resolution() time.Duration {
	for place := time.Second; place > leastSlack; place /= 10 {
		isFiner := func(seconds float64) bool {
			since := duration(seconds - s.Start)
			return (since - since.Round(place)).Abs() > leastSlack/2
		}
		if !slices.ContainsFunc(s.Times, isFiner) {
			return place
		}
	}
	return 0
}

// mostlyWithin reports whether nearly all the times are at most that far from a tick.
func (s *Schedule) mostlyWithin(distance time.Duration) bool {
	near := 0
	for _, seconds := range s.Times {
		ticks := (seconds - s.Start) * float64(s.rate)
		if math.Abs(ticks-math.Round(ticks)) <= distance.Seconds()*float64(s.rate) {
			near++
		}
	}
	return float64(near) >= onGrid*float64(len(s.Times))
}

// sharedTicks counts the times that would play on the same tick as the one before.
func (s *Schedule) sharedTicks(slack time.Duration) (count int) {
	for i := 1; i < len(s.Times); i++ {
		if s.tickWith(s.Times[i], slack) == s.tickWith(s.Times[i-1], slack) {
			count++
		}
	}
	return count
}
