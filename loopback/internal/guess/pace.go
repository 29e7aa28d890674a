package guess

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/repwright/repwright/internal/design/keys/limit"
	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback/internal/tracefile"
)

// pauseFrames is how many frames with no row at all make a pause in the recording.
const pauseFrames = 10

// gap is the time from one row of an object to its next.
type gap struct {
	from, to float64 // seconds
	skips    bool    // the file has a time in between
}

// findPace chooses the tick rate, and whether objects leave. It reads the file as the design will.
func (im *importer) findPace() error {
	im.spec.FromFirst, im.spec.IDGiven = true, true
	var use tracefile.Use
	for _, f := range im.fields {
		if f.name == positionName {
			use.Presence = f.headers()
		}
	}
	trace, err := tracefile.Read(im.table, &im.spec, use)
	if err != nil {
		return err
	}
	gaps := gapsOf(trace)
	lengths := make([]float64, 0, len(gaps))
	for _, g := range gaps {
		if g.to > g.from {
			lengths = append(lengths, g.to-g.from)
		}
	}
	slices.Sort(lengths)
	period := cmp.Or(typical(lengths), 1.0/usualFrameRate)
	im.cutPausesIfTooLong(trace.Times, period)
	if err := im.findTickRate(trace, gaps, period); err != nil {
		return err
	}
	im.findLeaving(gaps, period)
	im.notePause(trace.Times, period)
	return nil
}

func gapsOf(trace *tracefile.Trace) (gaps []gap) {
	latest := slices.Repeat([]int{-1}, len(trace.IDs)) // index into trace.Times
	frame := 0
	for _, row := range trace.Rows {
		for trace.Times[frame] < row.Seconds {
			frame++
		}
		before := latest[row.Object]
		if before >= 0 {
			gaps = append(gaps, gap{trace.Times[before], row.Seconds, frame > before+1})
		}
		latest[row.Object] = frame
	}
	return gaps
}

// wholeRate returns a tick rate for rows that come every period: their own, or a multiple that is whole.
func wholeRate(period float64) int {
	const slow, fastest = 15, 30
	rate := 1 / period
	for multiple := rate; rate > 1 && rate < slow && multiple < fastest && multiple < 4*rate; multiple += rate {
		whole := nearlyWhole(multiple, 0.003)
		if whole > 0 {
			return int(whole)
		}
	}
	return int(min(cmp.Or(nearlyWhole(rate, 0.005), math.Ceil(rate)), limit.TickRate))
}

func (im *importer) findTickRate(trace *tracefile.Trace, gaps []gap, period float64) error {
	im.tickRate = cmp.Or(im.options.TickRate, wholeRate(period))
	hidden, err := im.hiddenRows(trace, gaps)
	if err != nil {
		return err
	}
	// Frames of uneven length can each have a tick, if that keeps the length of the whole.
	mean := float64(len(trace.Times)-1) / (trace.Times[len(trace.Times)-1] - trace.Times[0])
	whole := nearlyWhole(mean, 0.01)
	if hidden > 0 && im.options.TickRate == 0 && whole > 0 && whole <= limit.TickRate && math.Abs(mean*period-1) < 0.2 {
		im.tickRate, im.spec.ByFrame = int(whole), true
		if hidden, err = im.hiddenRows(trace, gaps); err != nil {
			return err
		}
	}
	text := fmt.Sprintf("%d, for a row every %s", im.tickRate, time.Duration(period*1e9).Round(100*time.Microsecond))
	if im.spec.ByFrame {
		text += "; the times are uneven, so each plays as one tick"
	}
	im.found("tick-rate", text)
	share := float64(hidden) / float64(len(trace.Rows))
	if share >= 0.01 {
		im.note("%s of the rows share a tick with a later row of the same object, and are never seen.", figure.Percent(share))
	}
	return nil
}

// hiddenRows counts the rows that the next of their object overwrites on the same tick.
func (im *importer) hiddenRows(trace *tracefile.Trace, gaps []gap) (count int, err error) {
	schedule, err := tracefile.NewSchedule(trace.Times, &im.spec, unit.TickRate(im.tickRate))
	if err != nil {
		return 0, err
	}
	for _, g := range gaps {
		if schedule.Tick(g.from) == schedule.Tick(g.to) {
			count++
		}
	}
	return count, nil
}

// findLeaving takes a long gap for an absence if the file goes on meanwhile, and otherwise has a row for every object
// at every time. A file that writes rows only when something changes has gaps everywhere.
func (im *importer) findLeaving(gaps []gap, period float64) {
	usual, absences, skipping := 2*period, 0, 0
	for _, g := range gaps {
		if g.skips {
			skipping++
		} else if g.to-g.from < pauseFrames*period {
			usual = max(usual, g.to-g.from)
		}
	}
	after := time.Duration(1.25 * usual * 1e9).Round(time.Millisecond)
	for _, g := range gaps {
		if g.skips && g.to-g.from > after.Seconds() {
			absences++
		}
	}
	switch {
	case im.options.LeaveAfter != nil:
		im.spec.LeaveAfter = *im.options.LeaveAfter
	case absences == 0:
		return
	case len(im.spec.IDs) > 0 || skipping <= max(1, len(gaps)/20):
		im.spec.LeaveAfter = after
	}
	if im.spec.LeaveAfter == 0 {
		im.found("leave-after", "never: an object holds its values over a gap in its rows")
		return
	}
	im.found("leave-after", fmt.Sprintf("%v: an object with no row for longer leaves, and returns with its next", im.spec.LeaveAfter))
}

// pausedShare returns how much of a recording's time lies in pauses.
func pausedShare(times []float64, period float64) float64 {
	paused := 0.0
	for i := 1; i < len(times); i++ {
		if times[i]-times[i-1] > max(1, pauseFrames*period) {
			paused += times[i] - times[i-1]
		}
	}
	return paused / (times[len(times)-1] - times[0])
}

// cutPausesIfTooLong makes a file of several recordings, days apart, short enough to play.
func (im *importer) cutPausesIfTooLong(times []float64, period float64) {
	length, share := times[len(times)-1]-times[0], pausedShare(times, period)
	if length > tracefile.MaxLength.Seconds() && share > 0.9 {
		im.spec.ByFrame = true
		im.note("The file covers %.0f days, but has no rows for %s of that time. The pauses are cut out, by `step: frame`.",
			length/(24*time.Hour).Seconds(), figure.Percent(share))
	}
}

// notePause tells of time in which nothing happens, since it lowers every mean.
func (im *importer) notePause(times []float64, period float64) {
	share := pausedShare(times, period)
	if share > 0.1 && !im.spec.ByFrame {
		im.note("The file has no rows for %s of its time, which lowers the mean bandwidth. With `step: frame` the pauses are cut out.",
			figure.Percent(share))
	}
}
