package session

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"iter"
	"maps"
	"slices"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/record"
	"github.com/repwright/repwright/internal/design/jsonvalue"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/preview/internal/measure"
)

// recorded is the name of a recording's one client.
const recorded = "recorder"

// unread labels a data packet that the recorded client set aside, as it does with a late one or a duplicate.
var unread = &trace.Label{Name: "unread"}

// tickAt returns the first tick at or after a time in a recording. Recorded times are whole nanoseconds, so a
// tick's own time may be rounded either way.
func tickAt(r *record.Recording, at time.Duration) unit.Tick {
	return unit.Tick((at-time.Microsecond).Seconds()*float64(r.Schema().TickRate()) + 1)
}

func (r Recipe) surveyRecording(ctx context.Context) (*insight.Survey, error) {
	t, err := newTape(r)
	if err != nil {
		return nil, err
	}
	defer t.close()
	traffic := measure.NewTraffic(t.design, t.length(), nil)
	for t.coming != nil && ctx.Err() == nil {
		t.tick += traffic.Skip(tickAt(t.recording, t.at) - t.tick)
		if err := t.play(func(p insight.Packet) { traffic.Packet(false, false, p.Spans) }); err != nil {
			return nil, err
		}
	}
	traffic.Skip(t.length() - t.tick)
	s := traffic.Survey(1)
	s.Finished, s.Client = true, recorded
	return s, ctx.Err()
}

// tape is the source that plays a recording. It has one client and no server, so it knows what arrived, but not
// what was withheld or why.
type tape struct {
	recording *record.Recording
	design    *model.Design
	player    *record.Player
	client    drive.Client
	tick      unit.Tick
	from      unit.Tick

	pull    func() (time.Duration, []byte, bool)
	release func()
	at      time.Duration // of coming
	coming  []byte        // the next packet; nil after the last

	read    []trace.Packet // what the client accepted on this tick, as it took it apart
	begun   bool           // the client has accepted a packet
	ended   error          // what broke the recorded connection after that
	history history
	objects map[unit.ObjectID]*taped
	seen    map[*model.Class]bool
	bytes   int64
	meter   *measure.Meter
	extent  extent
}

// taped is an object that the recorded client has had.
type taped struct {
	class *model.Class
	story string // the last time that it came or went
	held  bool
}

func newTape(r Recipe) (*tape, error) {
	t := &tape{
		recording: r.recording, design: model.Of(r.Schema), meter: measure.NewMeter(r.Schema.TickRate()),
		objects: map[unit.ObjectID]*taped{}, seen: map[*model.Class]bool{},
	}
	var err error
	t.player, err = r.recording.Play(record.PlayOptions{
		Client: engine.ClientOptions{Serializers: r.Options.Extensions.Serializers},
		Setup: func(c *engine.Client) error {
			t.client = drive.ClientOf(c)
			t.client.OnEvent(t.event)
			t.client.Trace(&trace.Hooks{Detail: trace.Values, Received: func(p trace.Packet) {
				t.read = append(t.read, trace.Packet{Data: bytes.Clone(p.Data), Spans: slices.Clone(p.Spans)})
			}})
			return nil
		},
	})
	if err != nil {
		return nil, err
	}
	t.pull, t.release = iter.Pull2(r.recording.All())
	t.at, t.coming, _ = t.pull()
	return t, nil
}

func (t *tape) next() unit.Tick             { return t.tick }
func (t *tape) length() unit.Tick           { return tickAt(t.recording, t.recording.Duration()) + 1 }
func (t *tape) chosen(insight.Focus) string { return recorded }
func (t *tape) close()                      { t.release() }

func (t *tape) watch(_ insight.Focus, from unit.Tick) bool {
	t.from = from
	return false
}

func (t *tape) step([]timedChange) error {
	err := t.play(func(p insight.Packet) {
		if t.bytes += int64(len(p.Data)); t.tick >= t.from {
			t.history.addPacket(p)
		}
	})
	t.meter.Read(t.bytes)
	t.history.trim(t.tick - historyTicks(t.design))
	t.tick++
	return err
}

// play gives the client the packets of the tick in hand, and passes each on with its spans.
func (t *tape) play(arrived func(insight.Packet)) error {
	t.read = nil
	err := t.player.Seek(time.Duration(insight.Seconds(t.design, t.tick)*float64(time.Second)) + time.Microsecond)
	if t.begun = t.begun || len(t.read) > 0; t.begun {
		t.ended, err = err, nil // what came before is still worth a look
	}
	for ; t.coming != nil && tickAt(t.recording, t.at) <= t.tick; t.at, t.coming, _ = t.pull() {
		spans := []trace.Span{{Bits: 8 * unit.Bits(len(t.coming)), Label: unread}}
		if len(t.read) > 0 && bytes.Equal(t.read[0].Data, t.coming) {
			spans, t.read = t.read[0].Spans, t.read[1:]
		} else if len(t.coming) > 0 && t.coming[0]&1 != 0 {
			spans[0].Label = trace.Handshake
		}
		arrived(insight.Packet{PacketID: insight.PacketID{Tick: t.tick}, Data: t.coming, Spans: spans, Arrives: t.tick})
	}
	return err
}

func (t *tape) name(id unit.ObjectID) string { return cmp.Or(t.recording.Name(id), unnamed(id)) }

func (t *tape) names() jsonvalue.Names { return jsonvalue.Names{Design: t.design, Object: t.name} }

func (t *tape) event(e drive.Event) {
	switch e.Kind {
	case drive.Spawned:
		t.seen[e.Class] = true
		t.objects[e.Object] = &taped{class: e.Class, held: true, story: fmt.Sprintf("arrived at tick %d", t.tick)}
	case drive.Removed:
		t.objects[e.Object] = &taped{class: e.Class, story: fmt.Sprintf("was removed at tick %d: %s", t.tick, e.Reason)}
	}
}

func (t *tape) world(insight.Focus) *insight.World {
	w := &insight.World{Design: t.design, Tick: t.tick - 1, Panes: []insight.Pane{{Client: recorded}}}
	for _, id := range t.client.Objects(nil) {
		class := t.objects[id].class
		if len(class.Position) == 0 {
			w.Unplaced++
			continue
		}
		at := ground(stage.Get(t.client.Shown(id, nil), class.Position).Vec())
		dot := insight.Dot{Name: t.name(id), At: at, Class: insight.Series(class.Index)}
		w.Dots = append(w.Dots, dot)
		w.Panes[0].Copies = append(w.Panes[0].Copies, insight.Copy{Dot: dot, Shown: at, Held: true, Relevant: true})
	}
	w.Area, w.Cast = t.extent.cover(w), cast(t.design, func(c *model.Class) bool { return t.seen[c] })
	return w
}

func (t *tape) detail(f insight.Focus) *insight.Detail {
	d := &insight.Detail{
		Design: t.design, Tick: t.tick - 1, From: t.tick - 1 - historyTicks(t.design),
		Clients: []insight.Client{{Name: recorded, Presence: "connected", Present: true, Rate: t.meter.Rate()}},
	}
	if t.ended != nil {
		d.Clients[0].Present, d.Clients[0].Presence = false, t.ended.Error()
	}
	if f.Object != "" {
		d.Why = t.why(f.Object)
	}
	if f.View == insight.PacketsView {
		var opened *insight.Packet
		d.Packets, opened = t.history.packets(f)
		d.Opened = open(opened, t.names())
	}
	return d
}

func (t *tape) why(name string) *insight.Why {
	for _, id := range slices.Backward(slices.Sorted(maps.Keys(t.objects))) {
		if o := t.objects[id]; t.name(id) == name {
			w := &insight.Why{Object: name, Class: o.class, Relevant: o.held, Held: o.held, Lines: []string{name + " " + o.story + "."}}
			held, tick := t.client.Fields(id, nil)
			if o.held {
				w.Lines = append(w.Lines, fmt.Sprintf("Its values are those of the server's tick %d.", tick))
				w.Fields = fieldStates(o.class, nil, held, slices.Repeat([]bool{true}, len(held)), t.names())
			}
			return w
		}
	}
	return &insight.Why{Object: name, Lines: []string{name + " has not arrived yet."}}
}
