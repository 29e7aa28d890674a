package guess

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/loopback/internal/table"
)

const (
	// mostEnumValues is how many different texts make an enum. More make a string.
	mostEnumValues = 64
	// mostStrayWords is how many different texts a column of numbers may hold, each taken to mean no value.
	mostStrayWords = 4
)

// column is a column of the file, with what it holds and what it was taken for.
type column struct {
	*table.Column
	profile
	words  []word
	values []float64 // by row: its number, or the seconds of a clock time; NaN where it has neither

	use    string // for people; empty while nothing has claimed it
	played bool
}

// profile sums up the cells of one column or of several.
type profile struct {
	numbers, clocks, texts int             // cells of each sort; the others are empty or a word for no value
	lo, hi                 float64         // of the numbers
	fractional, huge       bool            // some number is not whole; some is beyond 2^53
	distinct               map[string]bool // up to mostEnumValues+1 of the texts
	absent                 map[string]bool
	longest                int // bytes
}

func newProfile() profile {
	return profile{lo: math.Inf(1), hi: math.Inf(-1), distinct: map[string]bool{}, absent: map[string]bool{}}
}

func (p *profile) filled() int { return p.numbers + p.clocks + p.texts }

// isNumeric reports whether the cells are numbers, but for a few stray words.
func (p *profile) isNumeric() bool {
	return p.numbers > 0 && p.clocks == 0 && p.texts*10 <= p.numbers && len(p.distinct) <= mostStrayWords
}

func (p *profile) isClock() bool { return p.clocks > p.numbers+p.texts }

func (p *profile) add(other *profile) {
	p.numbers, p.clocks, p.texts = p.numbers+other.numbers, p.clocks+other.clocks, p.texts+other.texts
	p.lo, p.hi, p.longest = min(p.lo, other.lo), max(p.hi, other.hi), max(p.longest, other.longest)
	p.fractional, p.huge = p.fractional || other.fractional, p.huge || other.huge
	maps.Copy(p.distinct, other.distinct)
	maps.Copy(p.absent, other.absent)
}

func (c *column) claim(use string, played bool) { c.use, c.played = use, played }

// findDecimalMark lets each column vote, so that one odd column does not decide for the others.
func (im *importer) findDecimalMark() {
	points, commas, anyComma := 0, 0, false
	for _, c := range im.table.Columns {
		has := func(mark string) bool {
			return slices.ContainsFunc(im.rows, func(row table.Row) bool {
				text := c.Text(row)
				return strings.Contains(text, mark) && table.IsValue(text) && !table.IsClockTime(text)
			})
		}
		im.marks = im.table.FindMarks([]*table.Column{c}, im.rows)
		anyComma = anyComma || has(",")
		switch {
		case im.marks.Comma && !im.marks.Point:
			commas++
		case im.marks.Point || !im.marks.Semicolons && has("."):
			points++
		}
	}
	comma := commas > points || im.marks.Semicolons && anyComma && points == 0
	if isGiven(im.options.Decimal) {
		comma = im.options.Decimal == model.DecimalComma.String()
	}
	im.marks = table.Marks{Point: !comma, Comma: comma, Stated: true}
	switch {
	case comma:
		im.spec.Decimal = model.DecimalComma
	case anyComma:
		im.spec.Decimal = model.DecimalPoint
	default:
		return
	}
	im.found("decimal", im.spec.Decimal.String())
}

// profileColumns reads every cell. It may be called again, after rows were dropped.
func (im *importer) profileColumns() {
	if im.columns == nil {
		im.byTable = map[*table.Column]*column{}
		for _, c := range im.table.Columns {
			im.byTable[c] = &column{Column: c, words: wordsOf(c.Label)}
			im.columns = append(im.columns, im.byTable[c])
		}
	}
	for _, c := range im.columns {
		c.profile, c.values = newProfile(), make([]float64, len(im.rows))
		clock := table.Timeline{Clock: table.ClockFor(c.Text(im.rows[0]), c.Text(im.rows[len(im.rows)-1]))}
		for i, row := range im.rows {
			c.values[i] = c.read(c.Text(row), c.Marks(im.marks), &clock)
		}
	}
}

// read adds a cell to the profile, and returns its value.
func (p *profile) read(text string, marks table.Marks, clock *table.Timeline) float64 {
	p.longest = max(p.longest, len(text))
	if text == "" {
		return math.NaN()
	}
	if p.distinct[text] || len(p.distinct) > mostEnumValues && p.numbers+p.clocks == 0 {
		p.texts++
		return math.NaN()
	}
	n, err := marks.Number(text)
	if err == nil && !math.IsNaN(n) && !math.IsInf(n, 0) {
		p.numbers++
		p.lo, p.hi = min(p.lo, n), max(p.hi, n)
		p.fractional, p.huge = p.fractional || n != math.Trunc(n), p.huge || math.Abs(n) > 1<<53
		return n
	}
	if err == nil || table.IsAbsent(text) {
		p.absent[text] = true
		return math.NaN()
	}
	if seconds, err := clock.Next(text); err == nil {
		p.clocks++
		return seconds
	}
	p.texts++
	if len(p.distinct) <= mostEnumValues {
		p.distinct[text] = true
	}
	return math.NaN()
}

// known returns the values that are not NaN.
func known(columns ...*column) (values []float64) {
	for _, c := range columns {
		for _, v := range c.values {
			if !math.IsNaN(v) {
				values = append(values, v)
			}
		}
	}
	return values
}

func namesOf(columns []*column) (names []string) {
	for _, c := range columns {
		names = append(names, c.Name)
	}
	return names
}
