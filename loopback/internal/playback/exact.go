package playback

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/inspect/journal"
	"github.com/repwright/repwright/internal/unit"
)

// replay is where an exact replay has got to.
type replay struct {
	frame    []journal.Record
	next     int           // in frame
	marked   int           // how many of the tick's writes have been marked dirty
	diverged bool          // in this tick
	time     time.Duration // the captured server's clock
	sending  []*line       // those that were sent something in this tick
}

// Exact reports whether the next tick is for Replay, and not for Step.
func (p *Player) Exact() bool { return p.exact }

// Exhausted reports that an exact replay has no tick left.
func (p *Player) Exhausted(tick unit.Tick) bool { return p.source.start+tick >= p.source.last() }

// Replay plays one tick exactly, the server's part included. If that sends other bytes than the captured server
// did, it says so in Info, and the caller must call Simulate before the next tick.
func (p *Player) Replay(tick unit.Tick) {
	p.tick = tick
	if tick == 0 {
		p.act(p.checkpoint.Records)
		p.checkpoint.Records = nil
	}
	frame, found := p.nextFrame(p.source.last())
	if !found {
		return
	}
	r := &p.replay
	r.frame, r.next, r.marked = frame.Records, 0, 0
	p.readWrites(frame.Records)
	p.takeAnswers(frame.Records)
	for p.err == nil && r.next < len(r.frame) {
		p.replayNext()
	}
	p.endTick()
	if r.diverged && p.Info.Exact {
		p.Info.Exact, p.Info.Since = false, tick
		p.Info.Reason = fmt.Sprintf("at tick %d the replay sent other bytes than the server did, as another build or processor may", tick)
	}
}

// replayNext plays a record that is outside any callback.
func (p *Player) replayNext() {
	r := &p.replay
	record := &r.frame[r.next]
	r.next++
	switch {
	case record.Kind == journal.Received:
		p.loadInboxes()
		p.callServer(p.Server.Receive, record.Time)
	case record.Kind == journal.Replicated:
		p.write()
		p.takeAnswers(r.frame) // again, for the objects that are new
		p.callServer(p.Side.Replicate, record.Time)
	case record.Kind == journal.TickEnded:
		r.diverged = p.takeDigest() != journal.Digest(record.Count) || r.diverged
	case opensCallback(record):
		r.diverged = true // this server did not call it
		p.apply(record)
	default:
		p.apply(record)
	}
}

func (p *Player) callServer(step func(time.Time), at time.Duration) {
	p.replay.time = at
	p.Work.Start()
	step(p.Rate.Instant(0).Add(at))
	p.Work.Stop()
}

func opensCallback(r *journal.Record) bool {
	return r.Kind == journal.Accepting || r.Kind == journal.Joined || r.Kind == journal.Left && r.Flag || r.Kind == journal.CallReceived
}

func isServerStep(kind journal.Kind) bool {
	return kind == journal.Received || kind == journal.Replicated || kind == journal.TickEnded
}

// loadInboxes gives the links what the coming Receive read from them.
func (p *Player) loadInboxes() {
	for _, record := range p.replay.frame[p.replay.next:] {
		if isServerStep(record.Kind) {
			return
		}
		l := p.lines[record.Conn]
		switch {
		case l == nil:
		case record.Kind == journal.Packet:
			l.inbox = append(l.inbox, record.Data)
			if l.end != nil {
				p.Hooks.Heard(l.place, record.Data)
			}
		case record.Kind == journal.LinkEnded:
			l.failure = linkError(journal.LinkEnd(record.Index))
		}
	}
}

func linkError(end journal.LinkEnd) error {
	switch end {
	case journal.LinkClosed:
		return io.EOF
	case journal.LinkTimedOut:
		return os.ErrDeadlineExceeded
	case journal.LinkFailed:
	}
	return errors.New("the captured link failed")
}

// callback does what the game did inside one of its callbacks, and returns the record that ends it.
func (p *Player) callback(kind journal.Kind, conn unit.ConnID) (returned journal.Record) {
	r := &p.replay
	if !p.exact || r.next >= len(r.frame) {
		return returned
	}
	skipped := slices.IndexFunc(r.frame[r.next:], func(next journal.Record) bool {
		return opensCallback(&next) || isServerStep(next.Kind)
	})
	opener := &r.frame[r.next+max(skipped, 0)]
	if opener.Kind != kind || opener.Conn != conn {
		r.diverged = true
		return returned
	}
	for ; !isServerStep(r.frame[r.next].Kind); r.next++ {
		record := &r.frame[r.next]
		if record.Kind == journal.Returned {
			r.next++
			return *record
		}
		p.apply(record)
	}
	return returned
}

func (p *Player) accept(c *engine.Conn, _ []byte) error {
	returned := p.callback(journal.Accepting, c.ID())
	if returned.Flag {
		return errors.New(strings.Repeat("*", int(min(returned.Count, engine.MaxPacket))))
	}
	l := p.byConn[c.ID()]
	if l != nil && p.exact {
		p.seat(l, Listening) // before the welcome is sent
	}
	return nil
}

func (p *Player) connected(c *engine.Conn) { p.callback(journal.Joined, c.ID()) }

func (p *Player) disconnected(c *engine.Conn, _ error) { p.callback(journal.Left, c.ID()) }

func (p *Player) called(call drive.Call) {
	p.Hooks.Called(call)
	p.callback(journal.CallReceived, call.Sender)
}

func (p *Player) takeDigest() (sum journal.Digest) {
	for _, l := range p.replay.sending {
		sum += l.digest
		l.digest, l.sending = 0, false
	}
	p.replay.sending = p.replay.sending[:0]
	return sum
}

// Simulate ends an exact replay before a tick, and returns the captured server's clock as of the last one. An empty
// reason leaves Info as it is.
func (p *Player) Simulate(tick unit.Tick, reason string) time.Duration {
	if reason != "" && p.Info.Exact {
		p.Info.Exact, p.Info.Reason, p.Info.Since = false, reason, tick
	}
	p.exact, p.tick = false, tick
	if tick == 0 {
		return 0
	}
	// The server's own checkpoint says all that was set on the old connections, whose ids are the captured ones.
	records, err := journal.Parse(p.Side.Checkpoint())
	p.check(err)
	for _, l := range p.lines {
		if l.conn != nil {
			l.conn.Close("the replay goes on as a simulation")
			p.unseat(l)
			delete(p.byConn, l.conn.ID())
			l.conn, l.joined = nil, false
		}
	}
	p.skipping = true
	for i := range records {
		if p.lines[records[i].Conn] != nil {
			p.apply(&records[i])
		}
	}
	p.skipping = false
	p.seatAll()
	return p.replay.time
}
