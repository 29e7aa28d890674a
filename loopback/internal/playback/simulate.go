package playback

import (
	"errors"
	"slices"

	"github.com/repwright/repwright/internal/design/keys/limit"
	"github.com/repwright/repwright/internal/inspect/journal"
	"github.com/repwright/repwright/internal/unit"
)

// Step does all that the game did by one tick of a simulation, short of replicating it.
func (p *Player) Step(tick unit.Tick) {
	p.tick = tick
	if tick == 0 {
		p.skipToStart()
	}
	for p.err == nil {
		frame, found := p.nextFrame(p.source.end())
		if !found {
			break
		}
		p.act(frame.Records)
	}
	p.endTick()
}

// skipToStart brings the world from the checkpoint to the first tick that is played.
func (p *Player) skipToStart() {
	p.skipping = true
	p.act(p.checkpoint.Records)
	p.checkpoint.Records = nil
	for p.err == nil {
		frame, found := p.nextFrame(p.source.start)
		if !found {
			break
		}
		p.act(frame.Records)
	}
	p.skipping = false
	p.seatAll()
}

// act applies the game's part of a tick or a checkpoint.
func (p *Player) act(records []journal.Record) {
	replicated := p.readWrites(records)
	for _, list := range [...][]journal.Record{p.carried, records[:replicated]} {
		for i := range list {
			p.apply(&list[i])
		}
	}
	p.write()
	p.takeAnswers(records)
	p.carried = records[replicated:]
}

// readWrites decodes a tick's writes, and returns the index of their record.
func (p *Player) readWrites(records []journal.Record) int {
	p.replay.marked = 0
	at := slices.IndexFunc(records, func(r journal.Record) bool { return r.Kind == journal.Replicated })
	if at < 0 {
		p.check(errors.New("a tick has no writes"))
		return 0
	}
	if !p.check(p.objects.writes.Read(records[at].Data, p.source.design)) {
		p.objects.writes.List = nil
	}
	if len(p.objects.writes.List) > limit.Objects { // this is known before any of them is made
		p.failTooLarge()
	}
	return at
}

func (p *Player) endTick() {
	p.readAhead()
	p.reportObjects()
	now := p.capturedTick(p.tick)
	for id, l := range p.lines {
		l.history.advance(now, p.source.lookahead())
		if l.place != nil && !p.seats[l.place].ownLink {
			l.place.Link = l.history.estimate(p.source.rate)
		}
		if l.detached {
			delete(p.lines, id)
		}
	}
}

// apply does what a record says that the game did. It leaves the server's own steps to its caller.
func (p *Player) apply(r *journal.Record) {
	switch r.Kind {
	case journal.Spawned:
		p.spawn(r)
	case journal.Ended, journal.OwnerSet, journal.PrioritySet, journal.Overridden, journal.Reset, journal.CallMade,
		journal.ObjectNamed, journal.Teleported:
		o := p.objects.byID[r.Object]
		if o != nil && o.Engine != nil {
			p.changeObject(o, r)
		}
	case journal.Attached:
		p.attach(p.line(r.Conn), r.Flag)
	case journal.Closed, journal.ViewsSet, journal.BudgetSet, journal.RateSet, journal.DemoSet, journal.ValueSet,
		journal.Joined, journal.Left:
		l := p.lines[r.Conn]
		if l != nil && l.conn != nil {
			p.changeLine(l, r)
		}
	case journal.Corrected, journal.Rewound:
		p.reportMiss(r)
	case journal.Detached:
		p.line(r.Conn).detached = true
	case journal.ClientNamed, journal.Received, journal.Packet, journal.LinkEnded, journal.Replicated, journal.TickEnded,
		journal.Accepting, journal.CallReceived, journal.Returned, journal.SightTested, journal.Scored, journal.Fate,
		journal.Began, journal.Settling, journal.Missed:
	}
}
