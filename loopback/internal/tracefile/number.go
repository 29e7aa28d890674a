package tracefile

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/width"
)

// marks is what a file's numbers show about its decimal mark, which settles those that could be read either
// way, such as 1,234.
type marks struct {
	point, comma bool // some number can only be read with this decimal mark
	semicolons   bool // between the columns, as where commas are decimal
}

var (
	numeral    = regexp.MustCompile(`^[-+]?[0-9.,]*[0-9][0-9.,]*([eE][-+]?[0-9]+)?$`)
	commaGroup = regexp.MustCompile(`^[-+]?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]*)?$`)
	pointGroup = regexp.MustCompile(`^[-+]?[1-9][0-9]{0,2}(\.[0-9]{3})+(,[0-9]*)?$`)
	// typography undoes the minus sign of print, and the spaces and apostrophes that group digits.
	typography = strings.NewReplacer("\u2212", "-", "\u00a0", "", "\u202f", "", "'", "")
)

func findMarks(t *table) marks {
	m := marks{semicolons: t.separator == ';'}
	for _, cells := range t.rows {
		for _, c := range cells {
			if !m.point && strings.Contains(c.text, ".") || !m.comma && strings.Contains(c.text, ",") {
				_, _, byPoint, byComma := readings(c.text)
				m.point, m.comma = m.point || byPoint && !byComma, m.comma || byComma && !byPoint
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

func (m marks) number(text string) (float64, error) {
	plain := !strings.ContainsAny(text, "_xX") && (!m.comma || !strings.Contains(text, "."))
	if n, err := strconv.ParseFloat(text, 64); err == nil && plain {
		return n, nil
	}
	withPoint, withComma, byPoint, byComma := readings(text)
	if byPoint && byComma && withPoint != withComma {
		switch {
		case m.point != m.comma:
			byPoint = m.point
		case !m.point && m.semicolons:
			byPoint = false
		default:
			return 0, fmt.Errorf("%q could be %g or %g; write numbers with one decimal mark and no grouping",
				text, withPoint, withComma)
		}
	}
	switch {
	case byPoint:
		return withPoint, nil
	case byComma:
		return withComma, nil
	}
	return 0, fmt.Errorf("%q is not a number", text)
}

// id undoes what a spreadsheet does to a whole number, so that 7, 7.0 and 7e+00 are one id.
func (m marks) id(text string) string {
	if !strings.ContainsAny(text, ".,+") {
		return text
	}
	if n, err := m.number(text); err == nil && n == math.Trunc(n) && math.Abs(n) < 1<<53 {
		return strconv.FormatInt(int64(n), 10)
	}
	return text
}
