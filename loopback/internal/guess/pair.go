package guess

import (
	"cmp"
	"math"
	"slices"

	"github.com/repwright/repwright/loopback/internal/table"
)

// identity is one way of telling a file's objects apart.
type identity struct {
	columns []*column
	byRow   []int // each row's object, numbered in order of appearance
	count   int
	partial bool // some row leaves it empty
}

// identify numbers the objects of the first rows.
func (im *importer) identify(rows int, columns ...*column) *identity {
	id := &identity{columns: columns, byRow: make([]int, rows)}
	numbers := map[string]int{}
	for i, row := range im.rows[:rows] {
		key := ""
		for _, c := range columns {
			text := c.Text(row)
			id.partial = id.partial || text == "" || table.IsAbsent(text)
			key += im.marks.ID(text) + "\n"
		}
		number, seen := numbers[key]
		if !seen {
			number = len(numbers)
			numbers[key] = number
		}
		id.byRow[i] = number
	}
	id.count = len(numbers)
	return id
}

// pair is a time and an id, judged on the file's rows.
type pair struct {
	time *column // nil for none
	id   *identity

	unique  float64 // the share of rows that no other row has both the time and the id of
	density float64 // the share of the times in an object's life at which it has a row
	forward float64 // the share of an object's rows that the file has in order of time
	length  float64 // from the first time to the last, in the column's own unit
	score   float64
}

// timesOf returns a time for each of an identity's rows. With no column, it counts each object's rows.
func timesOf(time *column, id *identity) []float64 {
	if time != nil {
		return time.values[:len(id.byRow)]
	}
	times, counts := make([]float64, len(id.byRow)), make([]float64, id.count)
	for row, object := range id.byRow {
		times[row] = counts[object]
		counts[object]++
	}
	return times
}

// byObject returns the rows that have a time, object after object, and each object's in order of time.
func byObject(times []float64, id *identity) (order []int) {
	for row, time := range times {
		if !math.IsNaN(time) {
			order = append(order, row)
		}
	}
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(id.byRow[a]-id.byRow[b], cmp.Compare(times[a], times[b]), a-b)
	})
	return order
}

func distinct(values []float64) []float64 {
	sorted := slices.DeleteFunc(slices.Clone(values), math.IsNaN)
	slices.Sort(sorted)
	return slices.Compact(sorted)
}

// judge scores a pair. Telling rows apart counts most, and then the names. Where those say nothing, the motion
// does: it is smooth only under the right pair.
func (im *importer) judge(time *column, id *identity, rows int) pair {
	p := pair{time: time, id: id}
	times := timesOf(time, id)
	order, frames := byObject(times, id), distinct(times)
	if len(order) == 0 {
		return p
	}
	places, lived, forward, start := 0, 0, 0, 0
	for i, row := range order {
		begins := i == 0 || id.byRow[row] != id.byRow[order[i-1]]
		if begins {
			start, _ = slices.BinarySearch(frames, times[row])
		}
		if begins || times[row] != times[order[i-1]] {
			places++
		}
		if begins || row > order[i-1] {
			forward++
		}
		if i == len(order)-1 || id.byRow[row] != id.byRow[order[i+1]] {
			end, _ := slices.BinarySearch(frames, times[row])
			lived += end - start + 1
		}
	}
	p.unique, p.density = float64(places)/float64(rows), float64(places)/float64(lived)
	p.length = frames[len(frames)-1] - frames[0]
	p.forward = float64(forward) / float64(len(order))
	p.score = 4*p.unique + 0.5*p.forward + id.score(p.density)
	if time == nil || timeScore(time) <= doubtful {
		p.score -= 10 * im.roughness(order, p)
	}
	if time == nil {
		p.score -= 0.5 // counting rows always tells them apart
	} else {
		p.score += timeScore(time)
	}
	return p
}

// score is what speaks for an identity, apart from telling rows apart. A column that is not named as an id must
// behave as one, and still loses to no id at all.
func (id *identity) score(density float64) float64 {
	if len(id.columns) == 0 {
		return 1.35
	}
	name := idScore(id.columns[0])
	score := density + 0.3*name
	if name >= likely {
		score = 1 + 0.3*name
	}
	if id.partial {
		score -= 0.4
	}
	return score
}

// roughness returns how far a number moves from one row of an object to its next, as a share of its range.
func (im *importer) roughness(order []int, p pair) float64 {
	anyFractional := slices.ContainsFunc(im.columns, func(c *column) bool { return c.fractional && c != p.time })
	total, steps := 0.0, 0.0
	for _, c := range im.columns[:min(len(im.columns), 2*mostCandidates)] {
		if c == p.time || slices.Contains(p.id.columns, c) || c.hi <= c.lo || anyFractional && !c.fractional {
			continue
		}
		for i := 1; i < len(order); i++ {
			step := math.Abs(c.values[order[i]] - c.values[order[i-1]])
			if p.id.byRow[order[i]] == p.id.byRow[order[i-1]] && !math.IsNaN(step) {
				total, steps = total+step/(c.hi-c.lo), steps+1
			}
		}
	}
	return total / max(steps, 1)
}
