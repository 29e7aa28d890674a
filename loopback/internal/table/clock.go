package table

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

const secondsPerDay = 24 * 60 * 60

var (
	// clockTime matches 18:00:00.5, 6:00:00 PM, the 12:34.5 of a stopwatch, and 18:00:00:500, each with a zone or none.
	clockTime = regexp.MustCompile(`^(?:(\d+)[:.-])??(\d+)[:.-](\d\d?)(?:[.,:_-](\d+))?\s*([AaPp][Mm])?\s*(?:Z|UTC|GMT)?\s*(?:([-+]\d\d):?(\d\d)?)?(?: [A-Z]{3,4})?$`)
	// fullClockTime is the form that is tried first, so that 18:00:00 is not 18 minutes and a fraction.
	fullClockTime = regexp.MustCompile(strings.Replace(clockTime.String(), ")??", ")", 1))
	// date matches the date before a clock time: the year first or last, and the month as a number or a name.
	date = regexp.MustCompile(`^(\d{1,4})[-/. ](\d\d?|[A-Za-z]{3})[-/. ](\d{1,4})(?:[T _,-]+|$)`)
	// daysPrefix matches the start of a length of time as pandas writes it: 0 days 00:01:30.
	daysPrefix = regexp.MustCompile(`^(\d{1,5}) days?,? `)
)

// Clock reads dates and clock times.
type Clock struct {
	// DayFirst makes 01/02/2024 the first of February.
	DayFirst bool
}

// ClockFor settles whether a file's dates have the day or the month first: the order in which its first and its last
// are dates at all, and then the one that puts them closer together.
func ClockFor(first, last string) Clock {
	length := func(c Clock) float64 {
		start, _, startErr := c.Seconds(first)
		end, _, endErr := c.Seconds(last)
		if startErr != nil || endErr != nil {
			return math.Inf(1)
		}
		return math.Abs(end - start)
	}
	return Clock{DayFirst: length(Clock{DayFirst: true}) < length(Clock{})}
}

// IsClockTime reports whether a cell is a clock time, a date, or both.
func IsClockTime(text string) bool {
	_, _, monthErr := Clock{}.Seconds(text)
	if monthErr == nil {
		return true
	}
	_, _, dayErr := Clock{DayFirst: true}.Seconds(text)
	return dayErr == nil
}

// Seconds returns a cell's seconds since 1970, or without a date since midnight.
func (c Clock) Seconds(text string) (seconds float64, dated bool, err error) {
	rest := text
	parts := date.FindStringSubmatch(text)
	if parts != nil {
		seconds, dated = c.midnight(parts[1], parts[2], parts[3])
	}
	span := daysPrefix.FindStringSubmatch(text)
	if span != nil {
		days, _ := strconv.Atoi(span[1]) // the pattern let only digits through
		parts, seconds, dated = span, float64(days*secondsPerDay), true
	}
	if dated {
		rest = text[len(parts[0]):]
		if rest == "" {
			return seconds, true, nil
		}
	}
	sinceMidnight, ok := readClockTime(rest)
	if !ok || !dated && !strings.Contains(text, ":") {
		return 0, false, fmt.Errorf("%q is not a clock time or a date", text)
	}
	return seconds + sinceMidnight, dated, nil
}

func (c Clock) midnight(first, second, third string) (seconds float64, ok bool) {
	year, month, day := third, first, second
	named := second[0] > '9'
	switch {
	case len(first) == 4:
		year, month, day = first, second, third
	case c.DayFirst || named:
		month, day = second, first
	}
	layout := "2006 1 2"
	if named {
		layout = "2006 Jan 2"
	}
	if len(year) == 2 {
		layout = layout[2:]
	}
	at, err := time.Parse(layout, year+" "+month+" "+day)
	return float64(at.Unix()), err == nil
}

func readClockTime(text string) (seconds float64, ok bool) {
	var parts []string
	if strings.Count(text, ":") != 1 {
		parts = fullClockTime.FindStringSubmatch(text)
	}
	if parts == nil {
		parts = clockTime.FindStringSubmatch(text)
	}
	if parts == nil {
		return 0, false
	}
	number := func(digits string) float64 {
		n, _ := strconv.ParseFloat(digits, 64) // the pattern let only digits through, or nothing
		return n
	}
	hours, half, zoneHours, zoneMinutes := number(parts[1]), strings.ToUpper(parts[5]), parts[6], parts[7]
	if half != "" && hours == 12 {
		hours = 0
	}
	if half == "PM" {
		hours += 12
	}
	zone := number(zoneHours) * 3600
	if zoneMinutes != "" {
		zone += number(zoneHours[:1]+zoneMinutes) * 60
	}
	return hours*3600 + number(parts[2])*60 + number(parts[3]) + number("0."+parts[4]) - zone, true
}

// Timeline reads the clock times of a file's rows, in the file's order.
type Timeline struct {
	Clock
	previous, days float64
}

// Next returns the seconds of the next row. A time of day that falls back by over half a day has passed midnight.
func (t *Timeline) Next(text string) (float64, error) {
	seconds, dated, err := t.Seconds(text)
	if err != nil || dated {
		return seconds, err
	}
	switch {
	case t.previous-seconds > secondsPerDay/2:
		t.days++
	case seconds-t.previous > secondsPerDay/2 && t.days > 0: // the rows of the next object, from before midnight
		t.days--
	}
	t.previous = seconds
	return seconds + t.days*secondsPerDay, nil
}
