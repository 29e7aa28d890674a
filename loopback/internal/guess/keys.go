package guess

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/repwright/repwright/loopback/internal/table"
)

const (
	// sampleRows is how many rows a pair of a time and an id is first judged on.
	sampleRows = 20_000
	// mostCandidates is how many columns compete for the time, and how many for the id.
	mostCandidates = 10
	// tie is the difference of two scores below which neither is likelier.
	tie = 1e-9
)

// Tie is the error when columns compete and none is likelier.
type Tie struct {
	What    string // time or id
	Columns []string
}

func (t *Tie) Error() string {
	return fmt.Sprintf("the %s could be %s, and none is likelier", t.What, strings.Join(t.Columns, " or "))
}

// findKeys chooses the time and the id. They are judged together: the right pair gives each row a place of its own.
func (im *importer) findKeys() error {
	times, err := im.timeCandidates()
	if err != nil {
		return err
	}
	ids, err := im.idCandidates()
	if err != nil {
		return err
	}
	sample := min(len(im.rows), sampleRows)
	var pairs []pair
	for _, time := range times {
		for _, id := range ids {
			if !slices.Contains(id.columns, time) {
				pairs = append(pairs, im.judge(time, id, sample))
			}
		}
	}
	if len(pairs) == 0 {
		return im.table.Fault("one column cannot be both the time and the id")
	}
	best := slices.MaxFunc(pairs, byScore)
	rivalIDs := slices.DeleteFunc(slices.Clone(pairs), func(p pair) bool { return p.time != best.time || p.id == best.id })

	// A clock that starts over at half-time shows only in the whole file.
	whole := im.identify(len(im.rows), im.completed(best, ids).columns...)
	var rivalTimes []pair
	for _, time := range times {
		if !slices.Contains(whole.columns, time) && (time == best.time || time != nil && timeScore(time) > 0) {
			rivalTimes = append(rivalTimes, im.judge(time, whole, len(im.rows)))
		}
	}
	slices.SortStableFunc(rivalTimes, func(a, b pair) int { return byScore(b, a) })
	if err := refuseTies(best, rivalIDs, rivalTimes); err != nil {
		return err
	}
	im.time = rivalTimes[0].time
	im.spec.SpreadRows = rivalTimes[0].unique < 0.6
	im.takeID(whole, rivalIDs)
	return im.takeTime(rivalTimes[0], rivalTimes[1:])
}

func byScore(a, b pair) int { return cmp.Compare(a.score, b.score) }

// refuseTies reports rivals that score as well as the winner and would play the file otherwise.
func refuseTies(best pair, rivalIDs, times []pair) error {
	for _, rival := range times[1:] {
		first := times[0]
		if first.score-rival.score < tie && math.Abs(first.length-rival.length) > 0.02*first.length {
			return &Tie{"time", []string{first.time.Name, rival.time.Name}}
		}
	}
	for _, rival := range rivalIDs {
		if best.score-rival.score < tie && best.id.count > 1 && rival.id.count > 1 && !slices.Equal(best.id.byRow, rival.id.byRow) {
			return &Tie{"id", namesOf(slices.Concat(best.id.columns, rival.id.columns))}
		}
	}
	return nil
}

// timeCandidates returns the columns that may be the time. A nil one stands for none.
func (im *importer) timeCandidates() ([]*column, error) {
	if len(im.options.Time) > 0 {
		given, err := im.named(im.options.Time)
		if len(given) == 0 {
			return []*column{nil}, err
		}
		return given[len(given)-1:], nil // any before it hold the date
	}
	var named, others []*column
	for _, c := range im.columns {
		values := known(c)
		switch {
		case 2*len(values) <= len(im.rows) || slices.Min(values) == slices.Max(values) && timeScore(c) < certain:
		case timeScore(c) > doubtful:
			named = append(named, c)
		case timeScore(c) > 0 || c.Unnamed && !c.fractional || slices.IsSorted(values) && !isAxis(c) && idScore(c) < likely:
			others = append(others, c)
		}
	}
	slices.SortStableFunc(named, func(a, b *column) int { return cmp.Compare(timeScore(b), timeScore(a)) })
	if len(named) == 0 {
		named = append(others[:min(len(others), mostCandidates-1)], nil)
	}
	return named[:min(len(named), mostCandidates)], nil
}

// idCandidates returns the ways in which rows may be told apart. The first uses no column.
func (im *importer) idCandidates() ([]*identity, error) {
	sample := min(len(im.rows), sampleRows)
	if len(im.options.ID) > 0 {
		given, err := im.named(im.options.ID)
		return []*identity{im.identify(sample, given...)}, err
	}
	columns := slices.DeleteFunc(slices.Clone(im.columns), func(c *column) bool {
		return c.filled() == 0 || c.Tuple || c.isClock() || c.fractional && c.texts == 0 || timeScore(c) > doubtful || isAxis(c)
	})
	slices.SortStableFunc(columns, func(a, b *column) int { return cmp.Compare(idScore(b), idScore(a)) })
	ids := []*identity{im.identify(sample)}
	for _, c := range columns {
		id := im.identify(sample, c)
		numbersRows := id.count == sample && (sample > 2 || idScore(c) < likely)
		if !numbersRows && (id.count > 1 || idScore(c) > likely) {
			ids = append(ids, id)
		}
		if len(ids) > mostCandidates {
			break
		}
	}
	return ids, nil
}

// completed adds a second column to an id that several objects share, as a shirt's number needs the team.
func (im *importer) completed(best pair, ids []*identity) *identity {
	first := best
	for _, other := range ids {
		if first.unique > 0.99 || len(first.id.columns) != 1 || len(other.columns) != 1 {
			continue
		}
		second := other.columns[0]
		if other == first.id || second == first.time || idScore(second) == doubtful {
			continue
		}
		both := im.judge(first.time, im.identify(len(other.byRow), first.id.columns[0], second), len(other.byRow))
		if both.unique > best.unique+0.02 && both.density > 0.5 {
			best = both
		}
	}
	return best.id
}

func (im *importer) takeID(id *identity, rivals []pair) {
	im.ids, im.spec.ID = id.columns, namesOf(id.columns)
	for _, c := range im.ids {
		c.claim("id", true)
	}
	if len(im.ids) == 0 {
		return
	}
	var others []string
	for _, rival := range rivals {
		if len(rival.id.columns) == 1 && idScore(rival.id.columns[0]) >= likely && !slices.Contains(im.ids, rival.id.columns[0]) {
			others = append(others, rival.id.columns[0].Name)
		}
	}
	im.found("id", strings.Join(im.spec.ID, " and "), others...)
}

// takeTime drops the rows that have no time, and works out what the time counts.
func (im *importer) takeTime(chosen pair, rivals []pair) error {
	var others []*column
	for _, rival := range rivals {
		if timeScore(rival.time) > doubtful && (rival.forward > 0.9*chosen.forward || timeScore(rival.time) > likely || countsFrames(rival.time)) {
			others = append(others, rival.time)
		}
	}
	if im.time != nil {
		dropped, err := im.dropRows(func(i int) error {
			if math.IsNaN(im.time.values[i]) {
				return im.time.Fault(im.rows[i], "%q is not a number, a clock time or a date", im.time.Text(im.rows[i]))
			}
			return nil
		})
		if err != nil {
			return err
		}
		if dropped {
			im.profileColumns()
		}
		if err := im.takeDate(); err != nil {
			return err
		}
	}
	im.findUnit(others)
	for _, c := range im.columns {
		if c.use == "" && (slices.Contains(others, c) || c.isClock()) {
			c.claim("left out: another time", false)
		}
	}
	return nil
}

// takeDate puts a column of dates before a time of day, if the date ever changes.
func (im *importer) takeDate() error {
	columns := []*column{im.time}
	_, dated, _ := table.Clock{}.Seconds(im.time.Text(im.rows[0]))
	isChangingDate := func(c *column) bool {
		return c.clocks == len(im.rows) && !strings.Contains(c.Text(im.rows[0]), ":") && slices.Min(c.values) < slices.Max(c.values)
	}
	date := slices.IndexFunc(im.columns, isChangingDate)
	if len(im.options.Time) > 1 {
		var err error
		if columns, err = im.named(im.options.Time); err != nil {
			return err
		}
	} else if im.time.isClock() && !dated && date >= 0 && im.columns[date] != im.time && len(im.options.Time) == 0 {
		columns = []*column{im.columns[date], im.time}
	}
	im.spec.Time = namesOf(columns)
	for _, c := range columns {
		c.claim("time", true)
	}
	return nil
}
