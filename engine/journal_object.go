package engine

import (
	"github.com/repwright/repwright/engine/internal/priority"
	"github.com/repwright/repwright/engine/internal/world"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/inspect/journal"
)

// This file holds the journal's hooks for what happens to objects. Each runs after the change.

func (j *journaler) spawned(o *world.Object) {
	j.add(journal.Record{Kind: journal.Spawned, Object: o.ID, Index: o.Class.Model.Index})
}

func (j *journaler) ended(o *world.Object) {
	delete(j.objectNames, o.ID)
	j.add(journal.Record{Kind: journal.Ended, Object: o.ID, Flag: o.Fate == world.TornOff})
}

func (j *journaler) ownerSet(o *world.Object) {
	r := journal.Record{Kind: journal.OwnerSet, Object: o.ID}
	switch {
	case o.Parent() != nil:
		r.Parent = o.Parent().ID
	case o.Owner != nil:
		r.Conn = o.Owner.ID
	}
	j.add(r)
}

func (j *journaler) prioritySet(o *world.Object) {
	if !j.on() {
		return
	}
	r := journal.Record{Kind: journal.PrioritySet, Object: o.ID, Number: o.Priority, Flag: o.AlwaysScored}
	if o.Prioritizer != j.classPrioritizer(o) {
		r.Index, r.Name = 1, j.prioritizerName(o.Prioritizer)
	}
	j.add(r)
}

func (j *journaler) classPrioritizer(o *world.Object) *priority.Prioritizer {
	declared := o.Class.Model.Prioritizer
	if declared != nil {
		return j.server.core.Prioritizer(declared.Name)
	}
	return nil
}

func (j *journaler) prioritizerName(p *priority.Prioritizer) string {
	for _, declared := range j.server.layout.Design.Prioritizers {
		if j.server.core.Prioritizer(declared.Name) == p {
			return declared.Name
		}
	}
	for name := range j.server.options.Prioritizers {
		if p != nil && j.server.core.Prioritizer(name) == p {
			return name
		}
	}
	return ""
}

func (j *journaler) overridden(o *world.Object, conn ConnID, shown bool) {
	j.add(journal.Record{Kind: journal.Overridden, Object: o.ID, Conn: conn, Flag: shown})
}

func (j *journaler) overrideDropped(o *world.Object, conn ConnID) {
	j.add(journal.Record{Kind: journal.Reset, Object: o.ID, Conn: conn})
}

func (j *journaler) callMade(o *world.Object, call *model.Call, args []value.Value) {
	if j.on() {
		j.data = journal.AppendFields(j.data[:0], call.Args.Fields, args)
		j.add(journal.Record{Kind: journal.CallMade, Object: o.ID, Index: call.Index, Data: j.data})
	}
}

func (j *journaler) callReceived(call *drive.Call) {
	if j.on() {
		j.data = journal.AppendFields(j.data[:0], call.Call.Args.Fields, call.Args)
		j.add(journal.Record{Kind: journal.CallReceived, Object: call.Object, Conn: call.Sender, Index: call.Call.Index, Data: j.data})
	}
}

func (j *journaler) objectNamed(id ObjectID, l label) {
	j.add(journal.Record{Kind: journal.ObjectNamed, Object: id, Name: l.name, Group: l.group})
}

// sightTested and scored may run on any worker.
func (j *journaler) sightTested(conn ConnID, object ObjectID, visible bool) {
	if j.on() {
		j.answers.Lock()
		defer j.answers.Unlock()
		j.add(journal.Record{Kind: journal.SightTested, Conn: conn, Object: object, Flag: visible})
	}
}

func (j *journaler) scored(conn ConnID, batch []Candidate) {
	if j.on() {
		j.answers.Lock()
		defer j.answers.Unlock()
		for i := range batch {
			j.add(journal.Record{Kind: journal.Scored, Conn: conn, Object: batch[i].Object.ID(), Number: batch[i].Score})
		}
	}
}
