package engine

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/repwright/repwright/engine/internal/world"
	"github.com/repwright/repwright/internal/inspect/journal"
)

// journaler writes down what goes into a server, for package capture. While it has no sink, each of its hooks
// returns at once.
//
// It listens at the public API and at the links, and not deeper. So a player that makes the same calls gets the
// same bytes, however the engine works inside.
type journaler struct {
	server *Server
	sinks  []sinkState
	begun  bool // the server has received or sent something

	records []byte     // of the tick so far
	answers sync.Mutex // guards records against the workers that call the game's callbacks
	data    []byte     // scratch for a record's Data
	taps    []*connTap
	rewinds int // recorded in this tick

	objectNames map[ObjectID]label

	queueLock sync.Mutex
	queue     []journal.Sink
	queued    atomic.Bool
}

type sinkState struct {
	journal.Sink
	from int // where its part of the tick's records begins
}

// label is a name for the tools to show.
type label struct{ name, group string }

func (j *journaler) on() bool { return len(j.sinks) > 0 }

func (j *journaler) add(r journal.Record) {
	if j.on() {
		j.records = journal.Append(j.records, &r)
	}
}

func (j *journaler) start(sink journal.Sink) {
	first := !j.on()
	j.sinks = append(j.sinks, sinkState{sink, len(j.records)})
	if first {
		for _, core := range j.server.core.Conns() {
			j.tap(connOf(core))
		}
	}
	sink.Checkpoint(j.server.NextTick(), j.checkpoint())
}

func (j *journaler) enqueue(sink journal.Sink) {
	j.queueLock.Lock()
	defer j.queueLock.Unlock()
	j.queue = append(j.queue, sink)
	j.queued.Store(true)
}

func (j *journaler) receiving(now time.Duration) {
	j.begun = true
	j.add(journal.Record{Kind: journal.Received, Time: now})
}

func (j *journaler) replicating(now time.Duration) {
	if j.on() {
		j.data = appendWrites(j.data[:0], j.server.core.World.Dirty())
		j.add(journal.Record{Kind: journal.Replicated, Time: now, Data: j.data})
	}
}

func appendWrites(dst []byte, objects []*world.Object) []byte {
	var after ObjectID
	for _, o := range objects {
		dst = journal.AppendWrite(dst, after, o.ID, o.Class.Model, o.Source.Values())
		after = o.ID
	}
	return dst
}

// replicated ends a tick: it hands the records over, and starts the sinks that were queued.
func (j *journaler) replicated() {
	if j.on() {
		digest := j.readTaps()
		j.add(journal.Record{Kind: journal.TickEnded, Tick: j.server.NextTick() - 1, Count: int64(digest)})
		j.handOver()
		j.rewinds = 0
	}
	if j.queued.Load() {
		j.queueLock.Lock()
		queue := j.queue
		j.queue = nil
		j.queued.Store(false)
		j.queueLock.Unlock()
		for _, sink := range queue {
			j.start(sink)
		}
	}
}

func (j *journaler) handOver() {
	var checkpoint []byte
	kept := j.sinks[:0]
	for _, sink := range j.sinks {
		switch sink.Tick(j.records[sink.from:]) {
		case journal.NeedNothing:
			continue
		case journal.NeedCheckpoint:
			if checkpoint == nil {
				checkpoint = j.checkpoint()
			}
			sink.Checkpoint(j.server.NextTick(), checkpoint)
		case journal.NeedTicks:
		}
		kept = append(kept, sinkState{Sink: sink.Sink})
	}
	clear(j.sinks[len(kept):])
	j.sinks, j.records = kept, j.records[:0]
	if !j.on() {
		for _, tap := range j.taps {
			tap.conn.core.Port.Tap = nil
		}
		j.records, j.data, j.taps = nil, nil, nil
	}
}

// readTaps adds what the tick did to each link, and returns its digest.
func (j *journaler) readTaps() (sum journal.Digest) {
	for _, tap := range j.taps {
		sum += tap.endTick()
	}
	j.taps = slices.DeleteFunc(j.taps, func(tap *connTap) bool { return tap.conn.core.Finished() })
	return sum
}
