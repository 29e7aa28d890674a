package drive

import (
	"time"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/journal"
	"github.com/repwright/repwright/internal/unit"
)

// Journaling is the part of a Server that says what goes into it.
type Journaling interface {
	// Design returns the server's schema. Like Settings, it may be called from any goroutine.
	Design() *model.Design
	// Settings returns the server's options, with their defaults filled in.
	Settings() journal.Settings
	// StartJournal gives a sink a checkpoint now, and then every tick.
	StartJournal(journal.Sink)
	// QueueJournal is StartJournal as of the end of the next tick. It may be called from any goroutine.
	QueueJournal(journal.Sink)
	// Checkpoint returns the records that would make the server's objects and connections on an empty one.
	Checkpoint() []byte
	// NameClient and NameObject give the names that the tools show. The connection 0 announces a client that
	// may join later.
	NameClient(conn unit.ConnID, name, group string)
	NameObject(object unit.ObjectID, name, group string)
	// MarkSettling notes that a scenario's duration is over before the next tick.
	MarkSettling()
}

// Replaying is the part of a Server that lets a journal be played into it.
type Replaying interface {
	// SpawnAs is Spawn with a given id, which must be above all that were used.
	SpawnAs(id unit.ObjectID, class *model.Class, fields []value.Value)
	// Replicate is what engine.Server.Tick does after its Receive.
	Replicate(now time.Time)
	// AnswerSight replaces the game's LineOfSight by a function that also knows who looks at what.
	AnswerSight(func(conn unit.ConnID, object unit.ObjectID, from, to [3]float64) bool)
	// IsControl reports whether a packet is part of a handshake or a goodbye.
	IsControl(packet []byte) bool
}
