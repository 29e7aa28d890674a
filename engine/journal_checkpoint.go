package engine

import (
	"maps"
	"slices"

	"github.com/repwright/repwright/engine/internal/world"
	"github.com/repwright/repwright/internal/inspect/journal"
)

// checkpoint returns the records that would make the server's objects and connections on an empty one. It leaves
// out what each client has been sent, so a player of it can only simulate.
func (j *journaler) checkpoint() []byte {
	// The hooks write the records, into a journaler of the checkpoint's own.
	c := &journaler{server: j.server, sinks: make([]sinkState, 1)}
	c.add(journal.Record{Kind: journal.Began, Flag: !j.begun})

	var conns []*Conn
	for _, core := range j.server.core.Conns() {
		if core.End == nil {
			conns = append(conns, connOf(core))
			c.describeLink(connOf(core))
		}
	}
	objects := j.server.core.World.Objects()
	for _, o := range objects {
		c.spawned(o)
		if l, named := j.objectNames[o.ID]; named {
			c.objectNamed(o.ID, l)
		}
	}
	for _, o := range objects {
		if o.Owner != nil || o.Parent() != nil {
			c.ownerSet(o)
		}
		if o.Priority != 0 || o.AlwaysScored || o.Prioritizer != j.classPrioritizer(o) {
			c.prioritySet(o)
		}
	}
	for _, conn := range conns {
		c.describeConn(conn)
	}
	c.add(journal.Record{Kind: journal.Replicated, Data: appendWrites(nil, objects)})
	return c.records
}

func (j *journaler) describeConn(c *Conn) {
	if c.journal.name != "" {
		j.clientNamed(c.ID(), c.journal.label)
	}
	if c.journal.budget != nil {
		j.budgetSet(c, *c.journal.budget)
	}
	j.rateSet(c, c.journal.rate)
	j.demoSet(c)
	j.viewsSet(c)
	for _, field := range j.server.layout.Design.Client {
		j.valueSet(c, field)
	}
	overrides := c.core.Viewer.Overrides
	for _, o := range slices.SortedFunc(maps.Keys(overrides), world.ByID) {
		j.overridden(o, c.ID(), overrides[o])
	}
	if c.core.Joined {
		j.joined(c)
	}
}
