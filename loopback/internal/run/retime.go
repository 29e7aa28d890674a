package run

import (
	"bytes"
	"context"
	"errors"
	"runtime"
	"time"

	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback/internal/link"
)

// maxTaped bounds a tape, in packets. A longer run is timed over the ticks that fit.
const maxTaped = 1 << 22

// tape is all that a server received, turn by turn: a turn is one call of its Receive. A nil tape keeps
// nothing.
type tape struct {
	packets   link.Queue
	senders   []int32 // by packet
	turnEnds  []int   // where each turn's packets end
	greetings int     // the turns before the first tick

	ticks  unit.Tick // how many it covers
	digest []byte    // of what the server sent in them; set once the tape is complete

	turn, next int // of playback
}

func (t *tape) recording() bool { return t != nil && t.digest == nil }

func (t *tape) add(from *peer, packet []byte) {
	if t.recording() {
		t.packets.Add(packet)
		t.senders = append(t.senders, int32(from.Index))
	}
}

func (t *tape) endTurn() {
	if t.recording() {
		t.turnEnds = append(t.turnEnds, len(t.senders))
	}
}

// mark is called between ticks, and completes the tape when the scenario is over or the tape is full.
func (t *tape) mark(r *Run) {
	if t.recording() && (r.Settling() || len(t.senders)+len(t.turnEnds) > maxTaped) {
		t.ticks, t.digest = r.tick, r.digests[down].Sum(nil)
	}
}

func (t *tape) playTurn(peers []*peer) {
	for ; t.next < t.turnEnds[t.turn]; t.next++ {
		peers[t.senders[t.next]].ways[down].from.Deliver(t.packets.At(t.next))
	}
	t.turn++
}

// KeepInput implements stage.Run.
func (r *Run) KeepInput() { r.kept = new(tape) }

// Retime implements stage.Run. With the clients gone, the server has the processor's caches to itself, as it
// has in production.
func (r *Run) Retime(ctx context.Context, progress func(unit.Tick)) ([]time.Duration, error) {
	if r.kept == nil || r.kept.recording() {
		return nil, errors.New("the server's input was not kept to the end")
	}
	config, input := r.config, *r.kept
	config.Sockets, config.Capture = false, nil
	again, err := New(config)
	if err != nil {
		return nil, err
	}
	defer again.Close()
	again.replay = &input

	work := make([]time.Duration, 0, input.ticks)
	runtime.GC() // the first pass's garbage is not the server's to pay for
	for again.tick < input.ticks && ctx.Err() == nil && again.Step() {
		work = append(work, again.work)
		progress(again.tick)
	}
	if err := errors.Join(ctx.Err(), again.err); err != nil {
		return nil, err
	}
	if !bytes.Equal(again.digests[down].Sum(nil), input.digest) {
		return nil, errors.New("the same input made the server send different bytes")
	}
	return work, nil
}
