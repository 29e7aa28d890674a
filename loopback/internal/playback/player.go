// Package playback plays a capture into a server, in one of two ways.
//
// An exact replay makes every call that the game made, in order and from inside the same callbacks, and feeds the
// server the packets that the real one read. The run's clients only listen. After each tick the digest of what was
// sent must equal the captured one.
//
// A simulation takes only the game's actions from the capture. The run's own clients answer the server, over links
// with each captured client's delay and loss. It works under any design and from any checkpoint.
//
// A replay that stops being exact goes on as a simulation, with new connections. A client that is already there when
// a simulation begins is brought up to date in one tick that does not count, since the real one had those objects.
package playback

import (
	"errors"
	"io"
	"slices"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/design/evolve"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/capturefile"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/inspect/journal"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback/internal/link"
	"github.com/repwright/repwright/loopback/internal/scene"
	"github.com/repwright/repwright/schema"
)

// longestFate bounds how far a player reads ahead for the fate of a packet.
const longestFate = 30 * time.Second

// Config says what to play.
type Config struct {
	Path      string
	From, For time.Duration
	Follow    bool // the file may still grow
	Simulate  bool // even if the replay could be exact

	// Link, Budget and Wire, if set, replace every client's own.
	Wire   engine.Wire
	Link   *model.Link
	Budget *unit.BitRate
}

// Hooks is what the run does for a Player.
type Hooks struct {
	// Join gives a place a new client and link, and returns the server's end; or nil if the place is closed.
	Join func(*scene.Place, Arrival, engine.Wire) *link.End
	// Leave ends a place's client.
	Leave func(*scene.Place)
	// Heard reports a packet that the captured server read, in an exact replay.
	Heard func(*scene.Place, []byte)
	// Called reports a client's call as it runs.
	Called func(drive.Call)
	// Corrected and Rewound report what explains a miss.
	Corrected func(*scene.Place, stage.Correction)
	Rewound   func(*scene.Place, stage.Rewind)
}

// Player is a capture being played. The World that it embeds has no objects of its own, and keeps the places.
type Player struct {
	*scene.World
	Hooks Hooks
	Info  stage.Playback

	config Config
	source *source
	match  *evolve.Mapping
	err    error

	checkpoint  capturefile.Frame
	cursor      *capturefile.Cursor
	ahead       []capturefile.Frame // read, and not yet played
	aheadMemory int                 // their bytes
	readUntil   unit.Tick           // the captured tick after the last that was read
	tick        unit.Tick           // the run's

	exact  bool // the next tick is replayed, and not simulated
	replay replay
	// carried holds what the game did after the last tick had been replicated, for a simulation's next.
	carried []journal.Record
	// skipping is true while the player is on its way from the checkpoint to the first tick.
	skipping bool

	objects objects
	roster  roster
	lines   map[unit.ConnID]*line // by the captured id
	byConn  map[unit.ConnID]*line // by the id on this server
	seats   map[*scene.Place]*seat
	unsent  int64 // calls
}

// Open prepares a capture to be played under a design. plan has no clients or objects of its own, and options are
// those of a server that simulates.
func Open(s *schema.Schema, plan scene.Plan, options engine.ServerOptions, c Config) (*Player, error) {
	source, err := openSource(&c)
	if err != nil {
		return nil, err
	}
	matching := evolve.Options{Medium: evolve.Capture}
	p := &Player{
		config: c, source: source, match: evolve.Map(source.design, plan.Design, matching),
		lines: map[unit.ConnID]*line{}, byConn: map[unit.ConnID]*line{}, seats: map[*scene.Place]*seat{},
		objects: newObjects(), roster: newRoster(),
	}
	p.Info = stage.Playback{File: c.Path, Start: source.start}
	if !source.hasSchemaOf(plan.Design) {
		for _, loss := range evolve.Losses(source.design, plan.Design, matching) {
			p.unmatched(loss.String())
		}
	}
	if p.checkpoint, p.cursor, err = source.Checkpoint(source.start); err != nil {
		return nil, errors.Join(err, p.Close())
	}
	p.readUntil = p.checkpoint.Tick
	server, err := p.newServer(s, options)
	if err != nil {
		return nil, errors.Join(err, p.Close())
	}
	plan.Scenario = new(*plan.Scenario) // the player fills in its area and groups
	p.World = scene.New(&plan, server)
	p.Side.OnCall(p.called)
	p.Side.AnswerSight(p.sightAnswers(plan.LineOfSight()))
	p.measure()
	if p.err != nil {
		return nil, errors.Join(p.err, p.Close())
	}
	return p, nil
}

// Close closes the file.
func (p *Player) Close() error { return p.source.closer.Close() }

// Err returns what stopped the player, such as damage further into the file.
func (p *Player) Err() error { return p.err }

func (p *Player) fail(err error) {
	if p.err == nil {
		p.err = err
	}
}

// check reports whether a record's data was well formed, and stops the player if not.
func (p *Player) check(err error) bool {
	if err != nil {
		p.fail(p.source.Damaged(err))
	}
	return err == nil
}

// Live reports whether the capture is still growing.
func (p *Player) Live() bool { return p.source.live() }

// Refresh takes in what a live capture has gained: ticks, and perhaps places.
func (p *Player) Refresh() {
	if p.Live() && p.err == nil {
		p.fail(p.source.Refresh())
		p.measure()
	}
}

func (p *Player) measure() {
	p.Ticks = p.runTick(p.source.end())
	p.updateRoster()
}

// runTick returns the run's first tick at or after a captured one. The two rates differ if the design's was edited.
func (p *Player) runTick(captured unit.Tick) unit.Tick {
	return p.Rate.First(p.source.rate.Time(max(captured-p.source.start, 0)))
}

// capturedTick returns the last captured tick at or before one of the run's.
func (p *Player) capturedTick(tick unit.Tick) unit.Tick {
	return p.source.start + tick*unit.Tick(p.source.rate)/unit.Tick(p.Rate)
}

// nextFrame takes the next tick of the capture, if that is due by the run's current one.
func (p *Player) nextFrame(before unit.Tick) (capturefile.Frame, bool) {
	if len(p.ahead) == 0 {
		p.readFrame()
	}
	if len(p.ahead) == 0 || p.ahead[0].Tick >= before || p.runTick(p.ahead[0].Tick) > p.tick {
		return capturefile.Frame{}, false
	}
	frame := p.ahead[0]
	p.ahead[0], p.ahead = capturefile.Frame{}, p.ahead[1:]
	p.aheadMemory -= frame.Memory
	return frame, true
}

// readAhead reads until the fate of every packet of the current tick is known. A live capture is read a fixed
// distance ahead instead, so that playing it again later gives the same run.
func (p *Player) readAhead() {
	now := p.capturedTick(p.tick)
	for p.readUntil <= now+p.source.lookahead() && p.readFrame() {
	}
	for _, l := range p.lines {
		for p.awaitsFate(l, now) && p.readFrame() {
		}
	}
}

func (p *Player) awaitsFate(l *line, now unit.Tick) bool {
	return !p.source.follow && l.joined && !l.history.knows(now) && p.readUntil <= now+p.source.rate.First(longestFate)
}

// maxAheadMemory bounds the bytes of the ticks that are read ahead. Beyond it the player waits, as it does at the end
// of the file.
const maxAheadMemory = 512 << 20

func (p *Player) readFrame() bool {
	if p.err != nil || p.aheadMemory > maxAheadMemory {
		return false
	}
	frame, err := p.cursor.Next()
	if err != nil {
		if !errors.Is(err, io.EOF) {
			p.fail(err)
		}
		return false
	}
	p.ahead, p.readUntil = append(p.ahead, frame), frame.Tick+1
	p.aheadMemory += frame.Memory
	for i := range frame.Records {
		p.foresee(frame.Tick, &frame.Records[i])
	}
	return true
}

// foresee takes from a tick that is still to come what has its cause in an earlier one.
func (p *Player) foresee(tick unit.Tick, r *journal.Record) {
	switch {
	case r.Kind == journal.Fate:
		p.line(r.Conn).history.add(r.Tick, tick, r.Flag)
	case r.Kind == journal.Missed:
		p.line(r.Conn).history.miss(tick, r.Count)
	case r.Kind == journal.Detached:
		p.line(r.Conn).history.ended = true
	case r.Kind == journal.CallReceived && tick >= p.source.start && tick < p.source.end()+p.liveMargin():
		l := p.line(r.Conn)
		l.calls = append(l.calls, clientCall{tick, r})
	}
}

func (p *Player) liveMargin() unit.Tick {
	if p.Live() {
		return p.source.lookahead()
	}
	return 0
}

// unmatched adds a sentence to those that say what had no match.
func (p *Player) unmatched(sentence string) {
	if !slices.Contains(p.Info.Unmatched, sentence) {
		p.Info.Unmatched = append(slices.Clip(p.Info.Unmatched), sentence)
	}
}
