package tracefile

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/loopback/internal/table"
)

// stamp is a row with its time and id read.
type stamp struct {
	seconds float64
	id      string
	cells   table.Row
}

func timeText(row table.Row, columns []*table.Column) string {
	text := columns[0].Text(row)
	for _, column := range columns[1:] {
		text += " " + column.Text(row)
	}
	return strings.TrimSpace(text)
}

func checkTime(row table.Row, columns []*table.Column) error {
	text := timeText(row, columns)
	switch {
	case text == "":
		return columns[0].Fault(row, "this row has no time")
	case !table.IsValue(text):
		return columns[0].Fault(row, "%q is not a number, a clock time or a date", text)
	}
	return nil
}

// stamp reads each row's time and id.
func (t *Trace) stamp(rows []table.Row, times, ids []*table.Column) ([]stamp, error) {
	stamps := make([]stamp, 0, len(rows))
	var clock table.Timeline
	if len(rows) > 0 && len(times) > 0 {
		clock.Clock = table.ClockFor(timeText(rows[0], times), timeText(rows[len(rows)-1], times))
	}
	frames := map[string]float64{} // by id, where there is no time column
	for _, row := range rows {
		s := stamp{id: t.idOf(row, ids), cells: row}
		var fault error
		if len(times) == 0 {
			s.seconds = frames[s.id] / t.spec.FrameRate
			frames[s.id]++
		} else {
			s.seconds, fault = t.secondsOf(row, times, &clock)
		}
		if fault == nil && s.id == "" {
			fault = ids[0].Fault(row, "this row has no id")
		}
		if fault == nil {
			stamps = append(stamps, s)
		} else if err := t.reject(fault); err != nil {
			return nil, err
		}
	}
	return stamps, nil
}

func distinctTimes(stamps []stamp) []float64 {
	times := make([]float64, len(stamps))
	for i, s := range stamps {
		times[i] = s.seconds
	}
	slices.Sort(times)
	return slices.Clone(slices.Compact(times))
}

func (t *Trace) secondsOf(row table.Row, columns []*table.Column, clock *table.Timeline) (float64, error) {
	text := timeText(row, columns)
	n, err := t.Marks.Number(text)
	if err != nil && table.IsClockTime(text) {
		n, err = clock.Next(text)
	} else if t.spec.FrameRate > 0 {
		n /= t.spec.FrameRate
	} else {
		n = ToSeconds(n, cmp.Or(t.spec.TimeUnit, UnitNamed(columns[0].Unit)))
	}
	if err != nil {
		return 0, columns[0].Fault(row, "%v", err)
	}
	return n, nil
}

// ToSeconds converts a number in a time column.
func ToSeconds(n float64, unit model.TimeUnit) float64 {
	switch unit {
	case model.Milliseconds:
		return n / 1e3
	case model.Microseconds:
		return n / 1e6
	case model.Nanoseconds:
		return n / 1e9
	case model.Minutes:
		return n * 60
	case model.Days:
		return n * 24 * 3600
	case model.PackedClock:
		return math.Floor(n/1e4)*3600 + math.Floor(math.Mod(n, 1e4)/100)*60 + math.Mod(n, 100)
	case model.Seconds, model.StatedUnit:
	}
	return n
}

// UnitNamed returns the unit of time that a word stands for, or model.StatedUnit.
func UnitNamed(word string) model.TimeUnit {
	switch strings.ToLower(word) {
	case "s", "sec", "secs", "second", "seconds":
		return model.Seconds
	case "ms", "msec", "msecs", "millis", "millisecond", "milliseconds":
		return model.Milliseconds
	case "us", "µs", "μs", "usec", "micros", "microsecond", "microseconds":
		return model.Microseconds
	case "ns", "nsec", "nanos", "nanosecond", "nanoseconds":
		return model.Nanoseconds
	case "min", "minutes":
		return model.Minutes
	}
	return model.StatedUnit
}

// idOf joins the filled cells of the id's columns. It returns "" for a row that must have an id and has none.
func (t *Trace) idOf(row table.Row, columns []*table.Column) string {
	if len(columns) == 0 {
		return onlyID
	}
	id := ""
	for _, column := range columns {
		part := column.Text(row)
		switch {
		case part == "" || t.missing[part]:
		case id == "":
			id = t.Marks.ID(part)
		default:
			id += "-" + t.Marks.ID(part)
		}
	}
	if id == "" && t.spec.IDGiven {
		return unnamedID
	}
	return id
}

// present drops the rows that say that their object is absent: a word of `missing` stands in all its presence
// columns, or it has neither those nor an id. With a group of columns for each id, it gives each id a row of its own,
// and empty cells mean absent too.
func (t *Trace) present(stamps []stamp, presence []string) []stamp {
	if len(t.spec.IDs) == 0 {
		columns := t.existing(presence)
		return slices.DeleteFunc(stamps, func(s stamp) bool {
			isThere := func(c *table.Column) bool {
				text := c.Text(s.cells)
				return !t.missing[text] && (text != "" || s.id != unnamedID)
			}
			return len(columns) > 0 && !slices.ContainsFunc(columns, isThere)
		})
	}
	var each []stamp
	for _, id := range t.spec.IDs {
		var columns []*table.Column
		for _, name := range presence {
			column := t.columnOf(name, id)
			if column != nil {
				columns = append(columns, column)
			}
		}
		for _, s := range stamps {
			hasValue := func(c *table.Column) bool { return c.Text(s.cells) != "" && !t.missing[c.Text(s.cells)] }
			if slices.ContainsFunc(columns, hasValue) {
				each = append(each, stamp{s.seconds, id, s.cells})
			}
		}
	}
	return each
}
