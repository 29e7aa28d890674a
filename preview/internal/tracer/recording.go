package tracer

import (
	"bytes"
	"cmp"
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/record"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/preview/internal/measure"
	"github.com/repwright/repwright/preview/internal/store"
)

// recorded is the name of a recording's one client.
const recorded = "recorder"

// restSeconds is how long after its last packet a client may still be moving what it shows.
const restSeconds = 2

// unread labels a data packet that the recorded client set aside, as it does with a late one or a duplicate.
var unread = &trace.Label{Name: "unread"}

// Recording plays a recording into a Run. It has one client and no server, so it knows what arrived, but not what
// was withheld or why. Each stay of an object on that client counts as a life.
type Recording struct {
	Run *Run

	recording *record.Recording
	player    *record.Player
	client    drive.Client
	sheet     *measure.Sheet
	tick      unit.Tick // that is played next
	heard     unit.Tick // of the last packet

	pull    func() (time.Duration, []byte, bool)
	release func()
	at      time.Duration // of coming
	coming  []byte        // the next packet; nil after the last

	read   []trace.Packet // what the client accepted on this tick, as it took it apart
	events []drive.Event  // its spawns and removals on this tick
	begun  bool           // the client has accepted a packet
	ended  error          // what broke the recorded connection after that
}

// OpenRecording starts on a recording. Close it.
func OpenRecording(recording *record.Recording, serializers []engine.Serializer, limits store.Limits) (*Recording, error) {
	r := &Recording{Run: newRun(model.Of(recording.Schema()), limits, nil), recording: recording}
	r.sheet, r.Run.Length = r.Run.Book.AddSheet(recorded), r.tickAt(recording.Duration())+1
	var err error
	r.player, err = recording.Play(record.PlayOptions{Client: engine.ClientOptions{Serializers: serializers}, Setup: r.watch})
	if err != nil {
		return nil, err
	}
	r.pull, r.release = iter.Pull2(recording.All())
	r.at, r.coming, _ = r.pull()
	return r, nil
}

func (r *Recording) watch(c *engine.Client) error {
	r.client = drive.ClientOf(c)
	r.client.OnEvent(func(e drive.Event) {
		if e.Kind == drive.Spawned || e.Kind == drive.Removed {
			r.events = append(r.events, drive.Event{Kind: e.Kind, Object: e.Object, Class: e.Class, Reason: e.Reason})
		}
	})
	r.client.Trace(&trace.Hooks{Detail: trace.Values, Received: func(p trace.Packet) {
		r.read = append(r.read, trace.Packet{Data: bytes.Clone(p.Data), Spans: slices.Clone(p.Spans)})
	}})
	return nil
}

// Close frees the reader of the recording, and leaves the Run open.
func (r *Recording) Close() { r.release() }

// tickAt returns the first tick at or after a time in the recording. Recorded times are whole nanoseconds, so a
// tick's own time may be rounded either way.
func (r *Recording) tickAt(at time.Duration) unit.Tick {
	return unit.Tick((at-time.Microsecond).Seconds()*float64(r.Run.Design.TickRate) + 1)
}

// Done reports whether the whole recording is stored.
func (r *Recording) Done() bool { return r.tick >= r.Run.Length }

// Step plays and stores one tick. It jumps over a long silence, so that hours of it take no time.
func (r *Recording) Step() error {
	run := r.Run
	if r.tick > r.heard+unit.Tick(restSeconds*run.Design.TickRate) {
		next := run.Length - 1
		if r.coming != nil {
			next = min(next, r.tickAt(r.at))
		}
		r.tick = max(r.tick, next)
	}
	r.read, r.events = nil, r.events[:0]
	err := r.player.Seek(time.Duration(insight.Seconds(run.Design, r.tick)*float64(time.Second)) + time.Microsecond)
	r.begun = r.begun || len(r.read) > 0
	if err != nil && !r.begun {
		return err
	}
	r.ended = err // what came before is still worth a look

	run.Lock()
	defer run.Unlock()
	run.Begin(r.tick)
	r.writeLives()
	r.writePackets()
	run.WriteCopies(0, r.copies)
	row := store.Client{Name: recorded, Presence: stage.Connected, Received: r.sheet.Received(r.tick)}
	if r.ended != nil {
		row.Presence, row.Failure = stage.Dropped, r.ended.Error()
	}
	run.WriteClients([]store.Client{row})
	r.tick++
	return run.Err()
}

func (r *Recording) writeLives() {
	for _, e := range r.events {
		name := cmp.Or(r.recording.Name(e.Object), fmt.Sprint("#", e.Object))
		life := r.Run.Lives.Add(store.Life{ID: e.Object, Name: name, Class: e.Class, Spawned: r.tick})
		if e.Kind == drive.Removed {
			life.Gone, life.Ended, life.Removal = true, r.tick, e.Reason.String()
		}
	}
}

func (r *Recording) writePackets() {
	for r.coming != nil && r.tickAt(r.at) <= r.tick {
		spans := []trace.Span{{Bits: 8 * unit.Bits(len(r.coming)), Label: unread}}
		if len(r.read) > 0 && bytes.Equal(r.read[0].Data, r.coming) {
			spans, r.read = r.read[0].Spans, r.read[1:]
		} else if len(r.coming) > 0 && r.coming[0]&1 != 0 {
			spans[0].Label = trace.Handshake
		}
		p := insight.Packet{PacketID: insight.PacketID{Tick: r.tick}, Data: r.coming, Spans: spans, Arrives: r.tick}
		r.Run.WritePacket(0, &p)
		r.sheet.Packet(&p)
		r.heard = r.tick
		r.at, r.coming, _ = r.pull()
	}
}

func (r *Recording) copies(yield func(*store.Copy) bool) {
	var shown []value.Value
	for held := range r.client.Copies() {
		class := r.Run.Lives.Of(held.Object).Class
		shown = r.client.Shown(held.Object, shown[:0])
		row := store.Copy{
			Slot: held.Slot, Object: held.Object, Class: class.Index, Tick: held.Tick, Updated: held.Updated,
			LastHad: store.Current, Fields: held.Fields, Shown: shown,
		}
		if len(class.Position) > 0 {
			at := stage.Get(shown, class.Position).Vec()
			row.X, row.Y = at[0], at[1]
		}
		if !yield(&row) {
			return
		}
	}
}
