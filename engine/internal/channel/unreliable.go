package channel

import (
	"time"

	"github.com/repwright/repwright/engine/internal/deque"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

const (
	// An unreliable call that cannot leave within its shelf life is worth less than the bits.
	shelfLife = time.Second
	// longestHold leaves a call that was held the rest of its shelf life to find room.
	longestHold = shelfLife / 2
	maxLoose    = 4096
)

type looseCall struct {
	data bitio.Writer
	hold Hold // nil for none
	tick unit.Tick
	at   time.Duration
	done bool // sent or dropped
}

// Loose queues unreliable calls until there is room for them.
type Loose struct {
	queue deque.Deque[looseCall] // its first is never done
	first uint32                 // the number of that one
}

// Queue adds a copy of a call of at most wire.MaxRecord. A full queue drops its oldest.
func (l *Loose) Queue(call *bitio.Writer, tick unit.Tick, now time.Duration, stats *Stats) {
	l.QueueHeld(call, nil, tick, now, stats)
}

// QueueHeld is Queue for a call that waits for its hold, though no longer than half of its shelf life.
func (l *Loose) QueueHeld(call *bitio.Writer, hold Hold, tick unit.Tick, now time.Duration, stats *Stats) {
	if l.queue.Len() == maxLoose {
		l.queue.At(0).finish()
		l.trim()
		stats.CallsDropped++
	}
	c := l.queue.Push()
	c.data.Reset()
	c.data.Detail, c.hold, c.tick, c.at, c.done = call.Detail, hold, tick, now, false
	c.data.Append(call)
}

func (c *looseCall) finish() {
	if c.hold != nil {
		c.hold.Release()
	}
	c.hold, c.done = nil, true
}

func (l *Loose) trim() {
	for l.queue.Len() > 0 && l.queue.At(0).done {
		l.queue.Pop()
		l.first++
	}
}

// Idle reports whether nothing is queued.
func (l *Loose) Idle() bool { return l.queue.Len() == 0 }

// Unsent returns how many calls are queued.
func (l *Loose) Unsent() (calls int) {
	for i := range l.queue.Len() {
		if !l.queue.At(i).done {
			calls++
		}
	}
	return calls
}

// Write packs calls, oldest first, until the packer has used limit.
func (l *Loose) Write(p *Packer, limit unit.Bits) {
	for i := range l.queue.Len() {
		c := l.queue.At(i)
		if c.done {
			continue
		}
		if p.now-c.at > shelfLife {
			c.finish()
			p.port.Stats.CallsDropped++
			continue
		}
		if p.Used() >= limit || p.Full() {
			break
		}
		c.write(p)
		if c.done {
			p.port.traceSent(false, l.first+uint32(i))
		}
	}
	l.trim()
}

// write packs the call, unless it is held.
func (c *looseCall) write(p *Packer) {
	age := bitio.Zigzag(int64(p.tick - c.tick))
	most := bitio.GolombLen(age, 0) + c.data.Len()
	if p.now-c.at < longestHold && !p.allows(c.hold, most) {
		return
	}
	b := p.Begin(wire.Calls, most)
	b.Begin(trace.Addressing)
	b.Golomb(age, 0)
	b.End()
	b.CopyLabelled(&c.data)
	p.End(b)
	c.finish()
}
