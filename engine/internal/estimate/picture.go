package estimate

import (
	"math"
	"slices"

	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/codec/wire1"
	"github.com/repwright/repwright/internal/unit"
)

// lineDepth is how many updates in a row decide a Line.
const lineDepth = 3

// Picture is what the server knows of one client's copy of an object: the states that were sent and are not known to
// be lost, and the courses that follow from them. Each client gets its own roundings, so these states take the place of
// the object's history as baselines.
type Picture struct {
	courses []course // by field
	rows

	// Excess is the largest error over its bound as of the last Review, or 0 if no error called for an update.
	// It is rounded, so that equal errors tie whichever way they were worked out.
	Excess float32
	haste  haste
	// regrained is the tick of the last state that had other grains than the one before it.
	regrained unit.Tick
	regrains  bool // the draft has other grains than the newest state
	swerved   bool // the last update mended a hopeless error
	unusual   bool // the last Review or Draft found more to watch than a Coasting does
}

// Reset makes p the picture of a client that lacks an object of a class. It keeps its memory, and must not be coasting.
func (p *Picture) Reset(class *Class) {
	*p = Picture{courses: zeroed(p.courses, len(class.Fields)), rows: p.rows}
	p.reset(class)
}

// Coasts reports that a Coasting can take the place of Review until the Situation changes in more than its tick and
// its distance.
func (p *Picture) Coasts() bool { return p.class.mayCoast && !p.unusual && !p.swerved }

// zeroed returns so many zero values, in s if it has the room.
func zeroed[T any](s []T, length int) []T {
	s = slices.Grow(s[:0], length)[:length]
	clear(s)
	return s
}

// Touch brings into the cache the picture itself. It is for a loop that does nothing else, in which the cache misses
// overlap. The sum means nothing.
func (p *Picture) Touch() int64 { return int64(len(p.courses)) + int64(p.regrained) }

// TouchStates is Touch for what the picture points at, as far as its next update needs it.
func (p *Picture) TouchStates() (sum int64) {
	const lineWords = 8
	for i := range p.courses {
		sum += int64(p.courses[i].tick) + int64(math.Float64bits(p.courses[i].velocity.z))
	}
	words := p.words[:min(len(p.words), usualRows*lineWords)]
	for i := 0; i < len(words); i += lineWords {
		sum += words[i]
	}
	return sum
}

// grains appends a row's grains to dst.
func (p *Picture) grains(place int32, dst []state.Grain) []state.Grain {
	for _, m := range p.row(place)[1:p.class.header] {
		dst = append(dst, mark(m).grain())
	}
	return dst
}

// DraftedGrains appends to dst the grains of the state that Draft made.
func (p *Picture) DraftedGrains(dst []state.Grain) []state.Grain { return p.grains(draftPlace, dst) }

// Drafted returns the state that Draft made.
func (p *Picture) Drafted() state.State { return p.state(draftPlace) }

// At returns the state that was sent on a tick, if that is kept.
func (p *Picture) At(tick unit.Tick) (s state.State, kept bool) {
	place := p.find(tick)
	return p.state(place), p.has(place, tick)
}

// KeepsGrains reports that the draft has the grains of the state that was sent on a tick, which must be kept.
func (p *Picture) KeepsGrains(tick unit.Tick) bool {
	if !p.regrains && tick >= p.regrained {
		return true
	}
	draft, old := p.row(draftPlace), p.row(p.find(tick))
	for i := int32(1); i < p.class.header; i++ {
		if mark(draft[i]^old[i])&markSent != 0 {
			return false
		}
	}
	return true
}

// Recall sets rows to the draft, the state that was sent on a tick, and those that were sent so many ticks before each
// other. A gap of 0 ends them. It fails unless they are all kept, with no other state between them.
func (p *Picture) Recall(base unit.Tick, gaps *[wire1.MaxDepth - 1]uint8, rows *state.Rows) bool {
	place, tick := p.find(base), base
	words, stride, header := p.words, p.class.stride, p.class.header
	rows.Words, rows.Word[0] = words, p.index(draftPlace)*stride+header
	for i := 1; ; i++ {
		start := p.index(place) * stride
		if place >= p.count || unit.Tick(words[start]) != tick {
			return false
		}
		rows.Word[i] = start + header
		if i > len(gaps) {
			break
		}
		place, tick = place+int32(min(gaps[i-1], 1)), tick-unit.Tick(gaps[i-1])
	}
	rows.Blobs = p.blobs
	for i := 0; len(p.blobs) > 0 && i < len(rows.Blob); i++ {
		rows.Blob[i] = (rows.Word[i] - header) / stride * int32(p.class.size.Blobs)
	}
	return true
}

// Sent takes the news that the draft has left. It keeps so many of the newest states, and those that LinesAt needs for
// the ticks from since on.
func (p *Picture) Sent(tick unit.Tick, keep int32, since unit.Tick) {
	p.head, p.count = p.head+1, p.count+1
	row := p.row(0)
	row[0] = int64(tick)
	p.follow(row)
	p.swerved, p.Excess = p.Excess > hopelessExcess, 0
	if p.regrains {
		p.regrained = tick
	}
	for p.count > max(keep, lineDepth+1) && p.tick(p.count-1-lineDepth) <= since {
		p.dropOldest()
	}
}

// Lost takes the news that the client never applied the state of a tick. Its lines are then those of the states
// that it did get. The picture must not be coasting.
func (p *Picture) Lost(tick unit.Tick) {
	place := p.find(tick)
	if !p.has(place, tick) {
		return
	}
	p.remove(place)
	clear(p.courses)
	for place := min(p.count, lineDepth) - 1; place >= 0; place-- {
		p.follow(p.row(place))
	}
}

// follow does to the courses what a client does when it gets a row.
func (p *Picture) follow(row []int64) {
	fields, words := p.class.Fields, row[p.class.header:]
	for i := range fields {
		f, m := &fields[i], mark(row[1+i])
		if m&markDue != 0 {
			p.courses[i].start(f, f.read(f.wordsIn(words)), m.grain(), unit.Tick(row[0]))
		} else {
			p.courses[i] = course{coaster: p.courses[i].coaster}
		}
	}
}

// LinesAt returns the lines that the client had on an earlier tick, by field. It builds them in scratch.
func (p *Picture) LinesAt(tick unit.Tick, scratch []Line) []Line {
	lines, newest := zeroed(scratch, len(p.courses)), p.find(tick)
	for place := min(p.count, newest+lineDepth) - 1; place >= newest; place-- {
		for i := range lines {
			m := p.mark(place, i)
			if m&markDue != 0 {
				lines[i].Take(&p.class.Fields[i], p.state(place), m.grain(), p.tick(place))
			} else {
				lines[i] = Line{}
			}
		}
	}
	return lines
}
