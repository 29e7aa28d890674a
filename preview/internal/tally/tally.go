// Package tally adds up a whole run from the engine's trace, and answers a scenario's expectations from it.
package tally

import (
	"slices"

	"github.com/repwright/repwright/internal/design/expression"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/preview/internal/onwire"
	"github.com/repwright/repwright/preview/internal/quality"
)

// Tally watches a run from before its first step.
type Tally struct {
	run      stage.Run
	seconds  float64
	ticks    unit.Tick
	clients  []*Client
	tracker  *quality.Tracker
	calls    map[*trace.Label]bool // those that a client sent
	ranCalls map[ranCall]bool      // an exact replay has no clients that label their packets

	// Quality leaves settling out.
	Quality quality.Totals
	// Differences is set by Finish: it is empty when the run converged.
	Differences []string
}

// Client is one client's totals. All but its receipts leave settling out.
type Client struct {
	*stage.Client
	// LongestWait is the most ticks that an object with something to send was passed over.
	LongestWait unit.Tick
	// WireBytesDown includes the headers of the scenario's transport.
	WireBytesDown int64

	seconds  float64
	bits     map[*trace.Label]*unit.Bits
	window   []sent // the last second's packets
	inWindow unit.Bits
	peak     unit.Bits
	receipts map[receipt]int64
}

type sent struct {
	tick unit.Tick
	bits unit.Bits
}

// ranCall is a call that ran on the server, with the class of its object.
type ranCall struct {
	class *model.Class
	call  *model.Call
}

// receipt is a kind of thing that reached a client.
type receipt struct {
	class         *model.Class
	group, object string
	member        string // a field or a call; empty for a spawn
}

// Watch starts a tally of a run that lasts so many ticks.
func Watch(run stage.Run, ticks unit.Tick) *Tally {
	t := &Tally{run: run, ticks: ticks, seconds: float64(ticks) / float64(run.Design().TickRate)}
	t.tracker, t.Quality, t.calls = quality.Watch(run), quality.NewTotals(run.Design()), map[*trace.Label]bool{}
	t.ranCalls = map[ranCall]bool{}
	t.admit()
	observer := stage.Observer{Packet: t.packet, Call: t.call, Queue: t.queue, Presence: func(*stage.Client) { t.admit() }}
	if slices.ContainsFunc(run.Scenario().Expect, asksWhatArrived) {
		observer.Event = t.event
	}
	run.Observe(observer)
	return t
}

// admit starts on the clients that are new to the run.
func (t *Tally) admit() {
	for _, c := range t.run.Clients()[len(t.clients):] {
		t.clients = append(t.clients, &Client{
			Client: c, seconds: t.seconds, bits: map[*trace.Label]*unit.Bits{}, receipts: map[receipt]int64{},
		})
		t.run.SetDetail(c, trace.Totals)
	}
}

// EndTick measures the clients' copies. Call it after each tick of the scenario's duration.
func (t *Tally) EndTick(tick unit.Tick) { t.tracker.Sample(tick, t.Quality) }

// NeverExercised names the fields that never changed on the server and the calls that were never sent, of the
// classes that the run had objects of.
func (t *Tally) NeverExercised() []string {
	sent := map[string]bool{}
	for label := range t.calls {
		sent[label.Name] = true
	}
	for ran := range t.ranCalls {
		sent[ran.class.Name+"."+ran.call.Name] = true
	}
	for _, c := range t.clients {
		for label := range c.bits {
			sent[label.Name] = true
		}
	}
	return t.tracker.NeverExercised(func(call string) bool { return sent[call] })
}

func asksWhatArrived(e *model.Expectation) bool {
	return slices.ContainsFunc(expression.Questions(e.Source), func(q expression.Question) bool { return q.Client != nil })
}

// Finish compares the two sides' state, once the run is over.
func (t *Tally) Finish() {
	const enough = 10
	t.Differences = t.run.Differences(enough)
}

// Clients returns each client's totals, in the scenario's order.
func (t *Tally) Clients() []*Client { return t.clients }

func (t *Tally) packet(p *stage.Packet) {
	if p.Up {
		for i := range p.Spans {
			if p.Spans[i].Label.Call != nil {
				t.calls[p.Spans[i].Label] = true
			}
		}
	}
	if p.Up || p.Settling {
		return
	}
	c := t.clients[p.Client.Index]
	c.WireBytesDown += onwire.Bytes(t.run.Scenario().Transport, len(p.Data), t.run.Design().TickRate)
	for i := range p.Spans {
		span := &p.Spans[i]
		if span.Depth > 0 {
			continue
		}
		total := c.bits[span.Label]
		if total == nil {
			total = new(unit.Bits)
			c.bits[span.Label] = total
		}
		*total += span.Bits
	}

	size := unit.Bits(8 * len(p.Data))
	c.window, c.inWindow = append(c.window, sent{p.Tick, size}), c.inWindow+size
	for c.window[0].tick <= p.Tick-unit.Tick(t.run.Design().TickRate) {
		c.window, c.inWindow = c.window[1:], c.inWindow-c.window[0].bits
	}
	c.peak = max(c.peak, c.inWindow)
}

func (t *Tally) call(_ *stage.Client, call drive.Call) {
	t.ranCalls[ranCall{call.Class, call.Call}] = true
}

func (t *Tally) queue(client *stage.Client, tick unit.Tick, queue []trace.Queued) {
	c := t.clients[client.Index]
	for _, q := range queue {
		if q.Outcome != trace.Sent && tick < t.ticks {
			c.LongestWait = max(c.LongestWait, q.Waited+1)
		}
	}
}

func (t *Tally) event(client *stage.Client, e drive.Event) {
	o := t.run.Object(e.Object)
	count := func(member string) { t.clients[client.Index].receipts[receipt{o.Class, o.Group, o.Name, member}]++ }
	switch e.Kind {
	case drive.Called:
		count(e.Call.Name)
	case drive.Spawned:
		count("")
		fallthrough
	case drive.Updated:
		for _, i := range e.Changed {
			count(e.Class.Fields[i].Name)
		}
	}
}

// Bits returns the client's bits by what they carried. Each field and call of the scenario's classes has an
// entry, even if it was never sent.
func (t *Tally) Bits(c *Client) map[string]int64 {
	bits := map[string]int64{}
	for _, g := range t.run.Scenario().Objects {
		if g.Class.Role == model.RoleNone {
			continue
		}
		for _, field := range g.Class.Fields {
			if field.Sent() {
				bits[g.Class.Name+"."+field.Name] = 0
			}
		}
		for _, call := range g.Class.Calls {
			bits[g.Class.Name+"."+call.Name] = 0
		}
	}
	for label, total := range c.bits {
		bits[label.Name] += int64(*total)
	}
	return bits
}

// KbpsDown returns the mean kbit/s sent to the client, over the scenario's whole duration.
func (c *Client) KbpsDown() float64 { return c.kbps(unit.Bits(8 * c.Down.Bytes)) }

// WireKbpsDown is KbpsDown with the transport's headers.
func (c *Client) WireKbpsDown() float64 { return c.kbps(unit.Bits(8 * c.WireBytesDown)) }

// KbpsUp is KbpsDown for what the client sent.
func (c *Client) KbpsUp() float64 { return c.kbps(unit.Bits(8 * c.Up.Bytes)) }

// PeakKbpsDown returns the kbit sent to the client in its busiest second.
func (c *Client) PeakKbpsDown() float64 { return float64(c.peak) / 1000 }

func (c *Client) kbps(bits unit.Bits) float64 { return float64(bits) / 1000 / c.seconds }
