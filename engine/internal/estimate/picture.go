package estimate

import (
	"slices"

	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/unit"
)

// lineDepth is how many updates in a row decide a Line.
const lineDepth = 3

// Picture is what the server knows of one client's copy of an object: the states that were sent and are not known to
// be lost, and the lines that follow from them. Each client gets its own roundings, so these states take the place of
// the object's history as baselines.
type Picture struct {
	// Excess is the largest error over its bound, as of the last Review.
	Excess float64

	class   *state.Class
	fields  []Field
	lines   []Line
	merits  []float64 // by field: see meritRate
	swerved bool      // the last update mended a hopeless error
	haste   float64
	hurried bool

	// A row for each state, oldest first. After the last of them comes the draft of the next, which has no tick yet.
	ticks  []unit.Tick
	words  []int64
	blobs  []*state.Blob
	grains []state.Grain
	due    []bool // by field with `accuracy`
}

// Reset makes p the picture of a client that lacks an object of a class. It keeps its memory.
func (p *Picture) Reset(class *state.Class, fields []Field) {
	p.class, p.fields, p.Excess, p.ticks = class, fields, 0, p.ticks[:0]
	p.haste, p.hurried, p.swerved = 0, false, false
	p.lines = resized(p.lines, len(fields))
	clear(p.lines)
	p.merits = resized(p.merits, len(fields))
	clear(p.blobs)
}

func resized[T any](s []T, length int) []T { return slices.Grow(s[:0], length)[:length] }

// withRows returns s with so many rows. Most objects never change, and the rest soon need usualRows.
func withRows[T any](s []T, rows, width int) []T {
	const usualRows = 8
	if rows > 1 && cap(s) < rows*width {
		s = slices.Grow(s, max(rows, usualRows)*width-len(s))
	}
	return slices.Grow(s, max(0, rows*width-len(s)))[:rows*width]
}

func rowOf[T any](rows []T, row, width int) []T { return rows[row*width:][:width] }

func (p *Picture) state(row int) state.State {
	return state.State{Words: rowOf(p.words, row, p.class.Words), Blobs: rowOf(p.blobs, row, p.class.Blobs)}
}

func (p *Picture) fieldWords(f *Field, row int) []int64 {
	return f.wordsIn(p.words[row*p.class.Words:])
}

func (p *Picture) load(row int, h *state.Held) {
	h.State, h.Grains = p.state(row), rowOf(p.grains, row, len(p.fields))
}

// addDraft makes room for a row after the last, and returns it.
func (p *Picture) addDraft() (row int) {
	row = len(p.ticks)
	p.words, p.blobs = withRows(p.words, row+1, p.class.Words), withRows(p.blobs, row+1, p.class.Blobs)
	p.grains, p.due = withRows(p.grains, row+1, len(p.fields)), withRows(p.due, row+1, len(p.fields))
	return row
}

// Drafted points h at the state that Draft made.
func (p *Picture) Drafted(h *state.Held) { p.load(len(p.ticks), h) }

// At points h at the state that was sent on a tick, if that is kept.
func (p *Picture) At(tick unit.Tick, h *state.Held) bool {
	row, kept := slices.BinarySearch(p.ticks, tick)
	if kept {
		p.load(row, h)
	}
	return kept
}

// Sent takes the news that the draft has left. It keeps so many of the newest states, and those that Drawn needs for
// the ticks from since on.
func (p *Picture) Sent(tick unit.Tick, keep int, since unit.Tick) {
	p.ticks = withRows(p.ticks, len(p.ticks)+1, 1)
	p.ticks[len(p.ticks)-1] = tick
	p.follow(len(p.ticks) - 1)
	p.swerved, p.Excess = p.Excess > hopelessExcess, 0
	old := 0
	for old+max(keep, lineDepth+1) < len(p.ticks) && p.ticks[old+lineDepth] <= since {
		old++
	}
	p.remove(0, old)
}

// Lost takes the news that the client never applied the state of a tick. Its lines are then those of the states
// that it did get.
func (p *Picture) Lost(tick unit.Tick) {
	row, kept := slices.BinarySearch(p.ticks, tick)
	if kept {
		p.remove(row, row+1)
		clear(p.lines)
		for row := max(0, len(p.ticks)-lineDepth); row < len(p.ticks); row++ {
			p.follow(row)
		}
	}
}

func (p *Picture) remove(from, to int) {
	words, blobs, fields := p.class.Words, p.class.Blobs, len(p.fields)
	p.ticks = slices.Delete(p.ticks, from, to)
	p.words, p.blobs = slices.Delete(p.words, from*words, to*words), slices.Delete(p.blobs, from*blobs, to*blobs)
	p.grains, p.due = slices.Delete(p.grains, from*fields, to*fields), slices.Delete(p.due, from*fields, to*fields)
}

// follow does to the lines what a client does when it gets a row.
func (p *Picture) follow(row int) {
	words, first := rowOf(p.words, row, p.class.Words), row*len(p.fields)
	for i := range p.fields {
		if p.due[first+i] {
			p.lines[i].start(&p.fields[i], words, p.grains[first+i], p.ticks[row])
		} else {
			p.lines[i] = Line{}
		}
	}
}

// LinesAt returns the lines that the client had on an earlier tick, by field. It builds them in scratch.
func (p *Picture) LinesAt(tick unit.Tick, scratch []Line) []Line {
	end, _ := slices.BinarySearch(p.ticks, tick+1)
	lines := resized(scratch, len(p.fields))
	clear(lines)
	for row := max(0, end-lineDepth); row < end; row++ {
		for i := range lines {
			at := row*len(lines) + i
			if p.due[at] {
				lines[i].Take(&p.fields[i], p.state(row), p.grains[at], p.ticks[row])
			} else {
				lines[i] = Line{}
			}
		}
	}
	return lines
}
