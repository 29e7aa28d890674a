package guess

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/repwright/repwright/internal/design/keys"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/loopback/internal/tracefile"
)

// The frame rates that are assumed when nothing in a file gives one.
const (
	usualFrameRate = 30
	sourceTickRate = 64 // of Counter-Strike's demos, which have a column steamid
)

var unitNames = map[model.TimeUnit]string{
	model.Seconds: "seconds", model.Milliseconds: "milliseconds", model.Microseconds: "microseconds",
	model.Nanoseconds: "nanoseconds", model.Minutes: "minutes", model.Days: "days", model.PackedClock: "hhmmss",
}

// findUnit works out what the time counts. others are the columns that could also have been the time.
func (im *importer) findUnit(others []*column) {
	o, c := im.options, im.time
	text := strings.Join(im.spec.Time, " and ")
	switch {
	case c == nil:
		text = "none, so each of an object's rows is its next frame, at " + im.findFrameRate(nil)
	case c.isClock():
		text += ", as clock times"
	case isGiven(o.TimeUnit):
		im.spec.TimeUnit = model.TimeUnit(slices.Index(keys.Trace.Key("time_unit", "").Holds.Choices, o.TimeUnit))
		text += ", in " + unitNames[im.spec.TimeUnit]
	case o.FrameRate > 0 || im.isFrames(c):
		text += ", in frames, at " + im.findFrameRate(others)
	case c.lo > dotNetEpoch && c.hi < 1.2*dotNetEpoch:
		im.spec.FrameRate = 1e7
		text += ", in .NET ticks"
	default:
		var stated bool
		im.spec.TimeUnit, stated = im.unitOf(c)
		text += ", in " + unitNames[im.spec.TimeUnit]
		if !stated {
			text += ", judging by its numbers"
		}
	}
	if im.spec.SpreadRows {
		text += "; it is coarser than the rows, which are spread evenly in between"
	}
	im.found("time", text, namesOf(others)...)
}

// dotNetEpoch is 1970 in the ticks of .NET's DateTime, which are 100 ns.
const dotNetEpoch = 621355968e9

func (im *importer) isFrames(c *column) bool {
	const timestamp = 1e9
	return c.lo < timestamp && (countsFrames(c) || timeScore(c) == 0 && !c.fractional && im.typicalStep(c.values) <= 12)
}

// steps returns the times from each row of an object to its next, ascending, without those of 0.
func (im *importer) steps(times []float64) (steps []float64) {
	id := im.identify(len(im.rows), im.ids...)
	order := byObject(times, id)
	for i := 1; i < len(order); i++ {
		step := times[order[i]] - times[order[i-1]]
		if id.byRow[order[i]] == id.byRow[order[i-1]] && step > 0 {
			steps = append(steps, step)
		}
	}
	slices.Sort(steps)
	return steps
}

func (im *importer) typicalStep(times []float64) float64 { return typical(im.steps(times)) }

// typical returns the mean of the sorted values near the median, which evens out rounding and leaves out pauses. It
// is 0 for no values.
func typical(sorted []float64) float64 {
	total, count := 0.0, 0.0
	for _, v := range sorted {
		median := sorted[(len(sorted)-1)/2]
		if v > median/1.9 && v < median*1.9 {
			total, count = total+v, count+1
		}
	}
	return total / max(count, 1)
}

// unitOf returns the unit that a column's name states, or else the one that makes it a recent date, or else the
// one that gives a game's pace.
func (im *importer) unitOf(c *column) (unit model.TimeUnit, stated bool) {
	unit, _ = unitIn(c)
	if unit != model.StatedUnit {
		return unit, true
	}
	const year2001, year2065 = 1e9, 3e9
	units := []model.TimeUnit{model.Seconds, model.Milliseconds, model.Microseconds, model.Nanoseconds}
	step := im.typicalStep(c.values)
	for _, unit := range units {
		start := tracefile.ToSeconds(c.lo, unit)
		if start > year2001 && start < year2065 && (tracefile.ToSeconds(step, unit) < 16 || im.hasGeography()) {
			return unit, false
		}
	}
	switch {
	case isPackedClock(c, step):
		return model.PackedClock, false
	case c.lo > 36526 && c.hi < 60000 && step < 1e-3: // a spreadsheet's dates, from the year 2000
		return model.Days, false
	case step < 4 || step < 100 && im.hasGeography():
		return model.Seconds, false
	case step < 4e3:
		return model.Milliseconds, false
	case step < 4e6:
		return model.Microseconds, false
	}
	return model.Nanoseconds, false
}

// isPackedClock reports whether numbers pass from one minute to the next as 173459 does to 173500.
func isPackedClock(c *column, step float64) bool {
	impossible := func(v float64) bool { return math.Mod(v, 100) >= 60 || math.Mod(v, 1e4) >= 6000 }
	return c.lo >= 0 && c.hi < 240000 && step < 20 && math.Floor(c.hi/100) > math.Floor(c.lo/100) && c.numbers > 10 &&
		!slices.ContainsFunc(c.values, impossible)
}

// findFrameRate sets the frame rate, and says where it came from.
func (im *importer) findFrameRate(others []*column) string {
	rate, source := im.options.FrameRate, ""
	if rate == 0 {
		rate, source = statedRate(im.table.Preamble), ", as the top of the file says"
	}
	for _, other := range others {
		if rate == 0 && !im.isFrames(other) {
			rate, source = im.rateBeside(other), ", as measured against "+other.Name
		}
	}
	if rate == 0 {
		rate, source = usualFrameRate, ", which is only assumed"
		if im.table.Has("steamid") || im.table.Has("steam_id") {
			rate = sourceTickRate
		}
	}
	im.spec.FrameRate = rate
	return fmt.Sprintf("%s a second%s", figure.Plain(rate), source)
}

var ratePatterns = []*regexp.Regexp{
	regexp.MustCompile(`(?i)(?:(?:frame|sample|sampling|data|tick)[ _]?(?:rate|freq\w*)|frequency|fps)\W+(\d+(?:\.\d+)?)`),
	regexp.MustCompile(`(?i)(\d+(?:\.\d+)?) ?(?:fps|hz)\b`),
	regexp.MustCompile(`(?m)^Trajectories\W*\n(\d+(?:\.\d+)?)\W*$`), // Vicon
}

// statedRate returns the frame rate in the lines above a header, or 0.
func statedRate(preamble []string) float64 {
	text := strings.Join(preamble, "\n")
	for _, pattern := range ratePatterns {
		parts := pattern.FindStringSubmatch(text)
		if parts != nil {
			rate, _ := strconv.ParseFloat(parts[1], 64) // the pattern let only a number through
			return rate
		}
	}
	return 0
}

// rateBeside returns the frames that pass while a clock moves on by a second, or 0. The clock may be coarse, and
// may start over.
func (im *importer) rateBeside(clock *column) float64 {
	unit, _ := im.unitOf(clock)
	if clock.isClock() {
		unit = model.Seconds
	}
	id := im.identify(len(im.rows), im.ids...)
	order := byObject(im.time.values, id)
	var rates []float64
	previous := -1 // the row at which the clock last moved on
	for i, row := range order {
		switch {
		case i == 0 || id.byRow[row] != id.byRow[order[i-1]]:
			previous = -1
		case clock.values[row] != clock.values[order[i-1]]:
			if previous >= 0 && clock.values[row] > clock.values[previous] {
				seconds := tracefile.ToSeconds(clock.values[row], unit) - tracefile.ToSeconds(clock.values[previous], unit)
				rates = append(rates, (im.time.values[row]-im.time.values[previous])/seconds)
			}
			previous = row
		}
	}
	slices.Sort(rates)
	rate := typical(rates)
	return cmp.Or(nearlyWhole(rate, 0.02), math.Round(rate*1000)/1000)
}

// nearlyWhole returns the whole number that v is within a share of, or 0.
func nearlyWhole(v, share float64) float64 {
	if math.Abs(v-math.Round(v)) <= share*v {
		return math.Round(v)
	}
	return 0
}
