package engine

import (
	"slices"
	"time"

	"github.com/repwright/repwright/engine/internal/proximity"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/journal"
)

// This file holds dynamicServer's part in drive.Journaling and drive.Replaying.

func (d dynamicServer) Design() *model.Design { return d.s.layout.Design }

func (d dynamicServer) Settings() journal.Settings {
	config := d.s.core.Config()
	settings := journal.Settings{
		Fingerprint: d.s.Fingerprint(), MaxClients: config.MaxClients, Timeout: config.Timeout, Budget: config.Budget,
		MaxPendingBytes: config.MaxPendingBytes, LineOfSight: config.LineOfSight != nil,
	}
	for name := range config.Prioritizers {
		settings.Prioritizers = append(settings.Prioritizers, name)
	}
	slices.Sort(settings.Prioritizers)
	return settings
}

func (d dynamicServer) StartJournal(sink journal.Sink) { d.s.journal.start(sink) }

func (d dynamicServer) QueueJournal(sink journal.Sink) { d.s.journal.enqueue(sink) }

func (d dynamicServer) Checkpoint() []byte { return d.s.journal.checkpoint() }

func (d dynamicServer) NameClient(conn ConnID, name, group string) {
	c := d.s.Conn(conn)
	if c != nil {
		c.journal.label = label{name, group}
	}
	d.s.journal.clientNamed(conn, label{name, group})
}

func (d dynamicServer) NameObject(id ObjectID, name, group string) {
	j := &d.s.journal
	if d.s.Object(id) == nil {
		return
	}
	if j.objectNames == nil {
		j.objectNames = map[ObjectID]label{}
	}
	j.objectNames[id] = label{name, group}
	j.objectNamed(id, label{name, group})
}

func (d dynamicServer) MarkSettling() {
	d.s.journal.add(journal.Record{Kind: journal.Settling, Tick: d.s.NextTick()})
}

func (d dynamicServer) SpawnAs(id ObjectID, class *model.Class, fields []value.Value) {
	d.s.core.World.SkipTo(id)
	d.Spawn(class, fields)
}

func (d dynamicServer) Replicate(now time.Time) { d.s.replicate(now) }

func (d dynamicServer) AnswerSight(answer func(conn ConnID, object ObjectID, from, to [3]float64) bool) {
	d.s.core.World.LineOfSight = func(conn ConnID, object ObjectID, from, to proximity.Point) bool {
		visible := answer(conn, object, [3]float64{from.X, from.Y, from.Z}, [3]float64{to.X, to.Y, to.Z})
		d.s.journal.sightTested(conn, object, visible)
		return visible
	}
}

func (dynamicServer) IsControl(packet []byte) bool { return wire.IsControl(packet) }

func (d dynamicClient) OnlyListen() { d.c.core.Port.Playback = true }
