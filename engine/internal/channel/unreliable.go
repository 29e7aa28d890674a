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
	maxLoose  = 4096
)

type looseCall struct {
	data bitio.Writer
	tick unit.Tick
	at   time.Duration
}

// Loose queues unreliable calls until there is room for them.
type Loose struct{ queue deque.Deque[looseCall] }

// Queue adds a copy of a call of at most wire.MaxRecord. A full queue drops its oldest.
func (l *Loose) Queue(call *bitio.Writer, tick unit.Tick, now time.Duration, stats *Stats) {
	if l.queue.Len() == maxLoose {
		l.queue.Pop()
		stats.CallsDropped++
	}
	c := l.queue.Push()
	c.data.Reset()
	c.data.Detail, c.tick, c.at = call.Detail, tick, now
	c.data.Append(call)
}

// Idle reports whether nothing is queued.
func (l *Loose) Idle() bool { return l.queue.Len() == 0 }

// Write packs calls, oldest first, until the packer has used limit.
func (l *Loose) Write(p *Packer, limit unit.Bits) {
	for l.queue.Len() > 0 {
		if p.now-l.queue.At(0).at > shelfLife {
			l.queue.Pop()
			p.port.Stats.CallsDropped++
			continue
		}
		if p.Used() >= limit || p.Full() {
			return
		}
		c := l.queue.Pop()
		age := bitio.Zigzag(int64(p.tick - c.tick))
		b := p.Begin(wire.Calls, bitio.GolombLen(age, 0)+c.data.Len())
		b.Begin(trace.Addressing)
		b.Golomb(age, 0)
		b.End()
		b.CopyLabelled(&c.data)
		p.End(b)
	}
}
