package table

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// Marks is what is known of a file's decimal mark. It settles numbers that could be read either way, such as 1,234.
type Marks struct {
	Point, Comma bool // some number can only be read with this decimal mark
	Stated       bool // the design names the mark, so a number with the other one is wrong
	Semicolons   bool // between the columns, as where commas are decimal
}

var (
	numeral    = regexp.MustCompile(`^[-+]?[0-9.,]*[0-9][0-9.,]*([eE][-+]?[0-9]+)?$`)
	commaGroup = regexp.MustCompile(`^[-+]?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]*)?$`)
	pointGroup = regexp.MustCompile(`^[-+]?[1-9][0-9]{0,2}(\.[0-9]{3})+(,[0-9]*)?$`)
	// typography undoes the minus sign of print, and the spaces and apostrophes that group digits.
	typography = strings.NewReplacer("\u2212", "-", "\u00a0", "", "\u202f", "", "'", "")
	// hemisphere matches a latitude or a longitude such as 49.07N.
	hemisphere = regexp.MustCompile(`^(\d{1,3}[.,]\d{4,})°?\s*([NSEW])$`)
)

// FindMarks returns what the cells of some columns, in some rows, show of the decimal mark.
func (t *Table) FindMarks(columns []*Column, rows []Row) Marks {
	m := Marks{Semicolons: t.separator == ';'}
	for _, c := range columns {
		if c.axis > 0 {
			continue // see Column.Marks
		}
		for _, row := range rows {
			text := c.Text(row)
			if !m.Point && strings.Contains(text, ".") || !m.Comma && strings.Contains(text, ",") {
				_, _, byPoint, byComma := readings(text)
				m.Point = m.Point || byPoint && !byComma
				m.Comma = m.Comma || byComma && !byPoint
			}
		}
	}
	return m
}

// readings reads text with a decimal point and with a decimal comma, and reports which of them make sense.
func readings(text string) (withPoint, withComma float64, byPoint, byComma bool) {
	text = typography.Replace(width.Narrow.String(text))
	if !numeral.MatchString(text) {
		return 0, 0, false, false
	}
	pointText, commaText := text, text
	if commaGroup.MatchString(text) {
		pointText = strings.ReplaceAll(text, ",", "")
	}
	if pointGroup.MatchString(text) {
		commaText = strings.ReplaceAll(text, ".", "")
	}
	withPoint, pointErr := strconv.ParseFloat(pointText, 64)
	withComma, commaErr := strconv.ParseFloat(strings.Replace(commaText, ",", ".", 1), 64)
	return withPoint, withComma, pointErr == nil, commaErr == nil && !strings.Contains(commaText, ".")
}

// Number reads a number.
func (m Marks) Number(text string) (float64, error) {
	if !strings.ContainsAny(text, "_xX") && (!m.Comma || !strings.Contains(text, ".")) {
		if n, err := strconv.ParseFloat(text, 64); err == nil {
			return n, nil
		}
	}
	withPoint, withComma, byPoint, byComma := readings(text)
	if m.Stated {
		byPoint, byComma = byPoint && m.Point, byComma && m.Comma
	}
	if byPoint && byComma && withPoint != withComma {
		switch {
		case m.Point != m.Comma:
			byPoint = m.Point
		case !m.Point && m.Semicolons:
			byPoint = false
		default:
			return 0, fmt.Errorf("%q could be %g or %g; give the trace `decimal: point` or `decimal: comma`",
				text, withPoint, withComma)
		}
	}
	switch {
	case byPoint:
		return withPoint, nil
	case byComma:
		return withComma, nil
	}
	return m.coordinate(text)
}

func (m Marks) coordinate(text string) (float64, error) {
	parts := hemisphere.FindStringSubmatch(text)
	if parts == nil {
		return 0, fmt.Errorf("%q is not a number", text)
	}
	degrees, err := m.Number(parts[1])
	if parts[2] == "S" || parts[2] == "W" {
		degrees = -degrees
	}
	return degrees, err
}

// Int reads a whole number: exactly where it is written as one, and otherwise rounded.
func (m Marks) Int(text string) (int64, error) {
	whole, fraction, _ := strings.Cut(text, ".")
	if fraction == "" || fraction == "0" {
		if n, err := strconv.ParseInt(whole, 10, 64); err == nil {
			return n, nil
		}
	}
	n, err := m.Number(text)
	if err != nil {
		return 0, err
	}
	if math.IsNaN(n) || math.Abs(n) >= math.MaxInt64 {
		return 0, fmt.Errorf("%q does not fit an int", text)
	}
	return int64(math.Round(n)), nil
}

// ID undoes what a spreadsheet does to a whole number, so that 7, 7.0 and 7e+00 are one id.
func (m Marks) ID(text string) string {
	if !strings.ContainsAny(text, ".,+") {
		return text
	}
	n, err := m.Number(text)
	if err == nil && n == math.Trunc(n) && math.Abs(n) < 1<<53 {
		return strconv.FormatInt(int64(n), 10)
	}
	return text
}

// IsValue reports whether a cell is a number or a time, under either decimal mark.
func IsValue(text string) bool {
	if !strings.ContainsFunc(text, unicode.IsDigit) {
		return false
	}
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		return true
	}
	_, _, byPoint, byComma := readings(text)
	return byPoint || byComma || hemisphere.MatchString(text) || IsClockTime(text)
}

var absentWords = []string{"nan", "-nan", "na", "n/a", "#n/a", "null", "none", "nil", "-", "--", "?", "<na>", "nat", `\n`,
	"inf", "-inf", "infinity", "-infinity"}

// IsAbsent reports whether a cell is a word that tools write where they have no value.
func IsAbsent(text string) bool {
	return len(text) < 10 && slices.Contains(absentWords, strings.ToLower(text))
}
