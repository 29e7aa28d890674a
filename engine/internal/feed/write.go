package feed

import (
	"time"

	"github.com/repwright/repwright/engine/internal/channel"
	"github.com/repwright/repwright/engine/internal/history"
	"github.com/repwright/repwright/engine/internal/priority"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/engine/internal/world"
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// lifeline is the longest that a client goes without a packet, whatever its budget.
const lifeline = 2 * time.Second

// Writer writes the packets of one feed after another. Writers share nothing that they change, so each may run
// on its own goroutine; what a feed sends does not depend on which one writes it.
type Writer struct {
	encoder
	// Counts has an entry for each class, or is nil unless the server is metered.
	Counts []ClassCount

	number int
	pair   *world.Pair
	packer channel.Packer
	large  bitio.Writer
	// streamOpen reports that the state stream takes records on this tick. It is settled before any is queued:
	// they are queued in order of slot, and the first must not shut out those of a higher priority.
	streamOpen bool

	candidates []candidate
	behind     []wire.Slot // the spawns that wait, and are no candidates
	others     []uint64    // scratch
	members    memberCoder
	nextGroup  int              // of the cohort: those before it have been sent
	next       [warmBatch]int32 // scratch for the candidates that are warmed together
	queue      priority.Queue
	overdue    [lineCount]priority.Queue
	reserved   unit.Bits // for the overdue candidates that are yet to be written
	crossing   int       // the candidate that was chosen last and overruns the allowance, or -1
	turns      []int32
	batch      []priority.Subject
	groups     [][]int32 // of candidates, by prioritizer
	used       []*priority.Prioritizer
	traced     []trace.Queued
}

// NewWriter returns the writer with that number, counted from 0. second is the server's protocol of the second wire.
func NewWriter(w *world.World, second *wire.Protocol, number int) *Writer {
	return &Writer{encoder: newEncoder(w, second), number: number, pair: w.NewPair()}
}

// StartTick forgets the last tick's encodings.
func (w *Writer) StartTick() { w.startTick() }

// EndTick lets the world keep as much history as this tick's baselines called for.
func (w *Writer) EndTick() { w.world.Keep = min(max(w.world.Keep, w.keep), history.MaxRows) }

// Write sends a client its packets for the tick. ack asks for an acknowledgement of the client's own; the result
// reports whether any packet left.
func (w *Writer) Write(f *Feed, now time.Duration, ack bool) bool {
	p, port := &w.packer, f.Port
	p.Start(port, now, w.world.Tick, ack)
	w.arena.Detail = port.Detail()
	f.announceSync(&w.large)
	f.reviewPins()
	f.estimatesMove = f.reviewEstimates()

	allowance := f.Budget.Next(now, &port.Stats)
	open := allowance > 0 && !port.Busy()
	hesitates := port.Hesitates()
	if !open || hesitates {
		allowance = 0
	}
	if f.flush && f.OwesCalls() {
		allowance = unlimited
	}
	f.flush = false
	// Calls and large states go first, but only up to a share each, so that neither can stop the rest.
	f.callLead = w.share(f.callLead, allowance/2, f.writeCalls)
	f.stateLead = w.share(f.stateLead, allowance/4, f.states.Write)
	w.writeRemovals(f, allowance)
	fitted := w.writeStates(f, allowance)
	f.writeCalls(p, allowance)
	f.states.Write(p, allowance)
	if f.final {
		f.ignoreHolds = true
		f.writeCalls(p, allowance)
	}

	idle := port.Idle(now)
	p.Finish(open && (ack || hesitates || f.estimatesMove || port.Unresolved() || idle >= channel.Keepalive) ||
		port.Busy() && idle >= channel.Keepalive || idle >= lifeline)
	if overrun := p.Used() - allowance; overrun > 0 { // later ticks pay for it, so it is shared out now
		f.callLead, f.stateLead = max(0, f.callLead-overrun/2), max(0, f.stateLead-overrun/4)
	}
	f.Budget.Spend(p.Used(), p.Packets(), !fitted)
	return p.Packets() > 0
}

// share lets write use its part of the allowance, less what it overran before, and returns the new overrun.
func (w *Writer) share(lead, part unit.Bits, write func(*channel.Packer, unit.Bits)) unit.Bits {
	before := w.packer.Used()
	write(&w.packer, before+part-lead)
	return max(0, lead+w.packer.Used()-before-part)
}

func (f *Feed) writeCalls(p *channel.Packer, limit unit.Bits) {
	f.calls.Write(p, limit)
	f.loose.Write(p, limit)
}

func (f *Feed) announceSync(scratch *bitio.Writer) {
	if f.sync == synced || f.closing != notClosing {
		return
	}
	f.sync = syncing
	if f.unsynced == 0 {
		scratch.Reset()
		scratch.Detail = trace.Off
		scratch.Bits(uint64(wire.Synced), wire.MessageBits)
		f.states.Queue(scratch, noSlot)
		f.sync = synced
		f.Port.DropSpareNotes()
	}
}

func (w *Writer) writeRemovals(f *Feed, limit unit.Bits) {
	p := &w.packer
	for slot := range f.leaving.All() {
		r := &f.replicas[slot]
		if r.phase < removing && (f.closing == lingering || !f.mayLeave(slot)) {
			continue
		}
		if p.Used() >= limit || p.Full() {
			return
		}
		if r.phase < removing {
			r.phase, r.called = removing, false
			if r.relevant {
				r.phase = tearing
			}
		}
		reason := drive.Irrelevant
		if r.phase == tearing {
			reason = drive.TornOff
		} else if r.object.Fate == world.Destroyed {
			reason = drive.Destroyed
		}
		b := p.Begin(wire.Removals, wire.MaxGap+wire.ReasonBits)
		b.Object = r.object.ID
		b.Begin(trace.Removals)
		b.Slot(slot)
		b.Bits(uint64(reason), wire.ReasonBits)
		b.End()
		p.End(b)
		p.Note(channel.Note{Block: wire.Removals, Index: uint32(slot)})
		f.leaving.Remove(slot)
	}
}

// mayLeave reports whether the client has all that must come before an object's removal: the spawn, the
// reliable calls, and of a torn-off object the last state.
func (f *Feed) mayLeave(slot wire.Slot) bool {
	r := &f.replicas[slot]
	if r.calls > 0 || r.streamed {
		return false
	}
	if r.phase == spawning { // on the second wire, a client ignores the removal of an object whose spawn was lost
		return f.Port.Protocol.Number >= wire.Second && !r.relevant && !r.called
	}
	return r.phase == live && (!r.relevant || r.flying == 0 && !f.Viewer.Stale.Has(slot))
}
