package engine

import (
	"errors"
	"io"
	"os"

	"github.com/repwright/repwright/engine/internal/channel"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/journal"
)

// This file holds the journal's hooks for what happens to connections. Each runs after the change.

// connJournal is what the journal remembers of a connection even while it is off, for a later checkpoint.
type connJournal struct {
	label
	budget *BitRate // nil until the game sets one
	rate   float64
}

func (j *journaler) attached(c *Conn) {
	if j.on() {
		j.tap(c)
		j.describeLink(c)
	}
}

func (j *journaler) describeLink(c *Conn) {
	_, networked := c.core.Port.Link.(NetworkLink)
	j.add(journal.Record{Kind: journal.Attached, Conn: c.ID(), Flag: networked})
}

func (j *journaler) closed(c *Conn, reason string) {
	if j.on() {
		j.add(journal.Record{Kind: journal.Closed, Conn: c.ID(), Name: reason, Count: int64(len(j.server.core.World.Dirty()))})
	}
}

func (j *journaler) viewsSet(c *Conn) {
	if !j.on() {
		return
	}
	j.data = j.data[:0]
	for _, camera := range c.cameras {
		at, along := camera.Position, camera.Direction
		view := journal.View{Position: [3]float64{at.X, at.Y, at.Z}, Direction: [3]float64{along.X, along.Y, along.Z}, Zoom: camera.Zoom}
		if camera.Object != nil {
			view.Object = camera.Object.ID
		}
		j.data = journal.AppendView(j.data, view)
	}
	j.add(journal.Record{Kind: journal.ViewsSet, Conn: c.ID(), Data: j.data})
}

func (j *journaler) budgetSet(c *Conn, budget BitRate) {
	if c.journal.budget == nil {
		c.journal.budget = new(BitRate)
	}
	*c.journal.budget = max(budget, 0)
	j.add(journal.Record{Kind: journal.BudgetSet, Conn: c.ID(), Count: int64(*c.journal.budget)})
}

func (j *journaler) rateSet(c *Conn, packetsPerSecond float64) {
	c.journal.rate = packetsPerSecond
	j.add(journal.Record{Kind: journal.RateSet, Conn: c.ID(), Number: packetsPerSecond})
}

func (j *journaler) demoSet(c *Conn) {
	j.add(journal.Record{Kind: journal.DemoSet, Conn: c.ID(), Flag: c.core.Viewer.Demo})
}

func (j *journaler) valueSet(c *Conn, field *model.Field) {
	if j.on() {
		j.data = journal.AppendFields(j.data[:0], j.server.layout.Design.Client[field.Index:][:1], c.core.Viewer.Values[field.Index:])
		j.add(journal.Record{Kind: journal.ValueSet, Conn: c.ID(), Index: field.Index, Data: j.data})
	}
}

func (j *journaler) clientNamed(conn ConnID, l label) {
	j.add(journal.Record{Kind: journal.ClientNamed, Conn: conn, Name: l.name, Group: l.group})
}

func (j *journaler) accepting(c *Conn) { j.add(journal.Record{Kind: journal.Accepting, Conn: c.ID()}) }

// judged keeps only the length of a refusal, whose text may quote the token.
func (j *journaler) judged(refusal error) {
	if refusal == nil {
		j.returned()
	} else if j.on() {
		j.add(journal.Record{Kind: journal.Returned, Flag: true, Count: int64(len(refusal.Error()))})
	}
}

func (j *journaler) joined(c *Conn) {
	j.add(journal.Record{Kind: journal.Joined, Conn: c.ID(), Tick: j.server.NextTick(), Index: int(c.Wire())})
}

func (j *journaler) left(c *Conn, end *wire.End) {
	j.add(journal.Record{Kind: journal.Left, Conn: c.ID(), Tick: j.server.NextTick(), Name: end.Reason.String(), Flag: c.core.Joined})
}

func (j *journaler) returned() { j.add(journal.Record{Kind: journal.Returned}) }

// connTap is the journal's channel.Tap on one connection.
type connTap struct {
	journal *journaler
	conn    *Conn
	digest  journal.Digest // of this tick's packets
	heard   channel.Seq    // the newest of the client's packets, as of the last tick
}

func (j *journaler) tap(c *Conn) {
	tap := &connTap{journal: j, conn: c}
	_, tap.heard = c.core.Port.MissedSince(0)
	j.taps = append(j.taps, tap)
	c.core.Port.Tap = tap
}

// endTick returns the digest of the tick's packets.
func (t *connTap) endTick() (digest journal.Digest) {
	var missed int64
	missed, t.heard = t.conn.core.Port.MissedSince(t.heard)
	if missed > 0 {
		t.journal.add(journal.Record{Kind: journal.Missed, Conn: t.conn.ID(), Count: missed})
	}
	if t.conn.core.Finished() {
		t.journal.add(journal.Record{Kind: journal.Detached, Conn: t.conn.ID()})
	}
	digest, t.digest = t.digest, 0
	return digest
}

func (t *connTap) Received(packet []byte, err error) {
	j := t.journal
	switch {
	case errors.Is(err, io.EOF):
		t.ended(journal.LinkClosed)
	case errors.Is(err, os.ErrDeadlineExceeded):
		t.ended(journal.LinkTimedOut)
	case err != nil:
		t.ended(journal.LinkFailed)
	case packet != nil:
		j.data = append(j.data[:0], packet[:min(len(packet), MaxPacket+1)]...)
		wire.BlankSecrets(j.data)
		j.add(journal.Record{Kind: journal.Packet, Conn: t.conn.ID(), Data: j.data})
	}
}

func (t *connTap) ended(how journal.LinkEnd) {
	t.journal.add(journal.Record{Kind: journal.LinkEnded, Conn: t.conn.ID(), Index: int(how)})
}

func (t *connTap) Sent(packet []byte) { t.digest.Add(t.conn.ID(), packet, wire.IsControl(packet)) }

func (t *connTap) Fate(sent Tick, lost bool) {
	t.journal.add(journal.Record{Kind: journal.Fate, Conn: t.conn.ID(), Tick: sent, Flag: lost})
}
