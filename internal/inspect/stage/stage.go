// Package stage is how this module's tools watch and steer a loopback run: its objects and clients, every
// packet and its fate, and changes made while it plays. One goroutine uses a run, and its observers are
// called on that goroutine, during Step.
package stage

import (
	"context"
	"iter"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/internal/unit/opaque"
)

// Run is the tools' side of a loopback.Run. Nothing is spawned or sent before the first Step, so whatever is
// set up before it sees the whole run. A change takes effect on the next Step.
type Run interface {
	// Design returns the design that is running.
	Design() *model.Design
	// Scenario returns the scenario, with the seed in use. It has the walls and the area.
	Scenario() *model.Scenario
	// Playback returns how the run plays its capture so far, or nil if its scenario is a script.
	Playback() *Playback
	// LineOfSight returns what answers `net.line_of_sight` for the scenario's walls, or nil if it has none. It
	// outlasts the run.
	LineOfSight() func(from, to engine.Vec3) bool
	// Server returns the real server, and its dynamic side.
	Server() (*engine.Server, drive.Server)
	// Objects yields the living objects, in the scenario's order.
	Objects() iter.Seq[*Object]
	// Object returns an object, or nil. It knows those that are gone too; an endless run forgets them
	// after a while.
	Object(id unit.ObjectID) *Object
	// Find returns the latest object to bear a name, alive or not. It is nil while there has been none;
	// known reports whether the scenario has that name at all.
	Find(name string) (object *Object, known bool)
	// ObjectNames returns every name that Find knows.
	ObjectNames() []string
	// Clients returns every client, whatever its Presence, in the order of Client.Index.
	Clients() []*Client

	// Observe adds an observer.
	Observe(Observer)
	// SetDetail sets how much is traced of a client's packets, both ways. It starts at trace.Off.
	SetDetail(c *Client, detail trace.Detail)
	// Intercept, called before a client joins, gives it the link that wrap makes of its own.
	Intercept(c *Client, wrap func(engine.Link) (engine.Link, error)) error
	// SetEndless makes the scenario go on past its duration, and never settle. Traces start over. A capture
	// ignores it.
	SetEndless(endless bool)

	// AddClient adds a client that joins on the next Step. It copies the views, values, budget, rate and
	// link of like, which may be nil, and owns nothing. An empty or taken name is replaced.
	AddClient(name string, like *Client) *Client
	// RemoveClient makes a client leave.
	RemoveClient(c *Client)
	// SetViews replaces a client's views.
	SetViews(c *Client, views ...View)
	// SetBudget changes a client's budget.
	SetBudget(c *Client, budget unit.BitRate)
	// SetLink changes a client's link, both ways. Packets under way keep their fate.
	SetLink(c *Client, link model.Link)

	// Differences compares each client's copy with the server's state as they are now, and describes up
	// to limit ways in which they differ.
	Differences(limit int) []string
	// Notes returns what the scenario asked for and could not have, so far.
	Notes() []Note
	// DroppedCalls counts the calls that were made and did not run because either side refused them or had
	// no room. Unreliable calls that the link lost are not among them.
	DroppedCalls() Drops
	// Digest returns a hash, in hex, of every packet sent so far in either direction.
	Digest() string
	// ServerWork returns how long the server worked in the last Step, any tracing included.
	ServerWork() time.Duration
	// KeepInput, called before the first Step, keeps what the server receives, for Retime.
	KeepInput()
	// Retime plays the scenario's ticks again on a fresh server with no tracing and no clients, feeding it
	// the kept input, and returns its work in each. It fails unless that server sends the same bytes.
	Retime(ctx context.Context, progress func(unit.Tick)) ([]time.Duration, error)
}

// Note is a warning about a place in the scenario.
type Note struct {
	Pos     model.Pos
	Message string
}

// Observer watches a run. Any function may be nil. Slices are valid only during the call.
type Observer struct {
	// Packet reports each packet that either side sends.
	Packet func(*Packet)
	// Delivered reports a packet as it reaches a client, before the client reads it.
	Delivered func(c *Client, data []byte)
	// Event reports what a client's code would see. It slows clients down, so leave it nil if unused.
	Event func(*Client, drive.Event)
	// Seen is Event in the terms of the client's own Schema. Event is always in the server's.
	Seen func(*Client, drive.Event)
	// Call reports a call that runs on the server.
	Call func(from *Client, call drive.Call)
	// Correction and Rewind report what explains a miss, on the tick on which the captured server learnt or did it.
	Correction func(*Client, Correction)
	Rewind     func(*Client, Rewind)
	// Relevance and Queue are those of trace.Hooks, for clients whose detail is above trace.Off.
	Relevance func(c *Client, object unit.ObjectID, relevant bool, step trace.Step)
	Queue     func(c *Client, tick unit.Tick, queue []trace.Queued)
	// Object reports that an object was spawned, or is gone.
	Object func(*Object)
	// Presence reports that a client's Presence changed.
	Presence func(*Client)
}

// Of returns the tools' side of a *loopback.Run.
func Of(run opaque.Holder[Run]) Run { return opaque.Of(run) }
