package engine

import (
	"errors"
	"fmt"

	"github.com/repwright/repwright/engine/internal/priority"
	"github.com/repwright/repwright/engine/internal/server"
	"github.com/repwright/repwright/engine/internal/world"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/journal"
)

// Object is a replicated object on the server, of any class. Once it is gone, changing it does nothing.
type Object struct {
	server *Server
	core   *world.Object
}

func frontOf(core *world.Object) *Object {
	if core == nil {
		return nil
	}
	return core.Front.(*Object)
}

func (s *Server) spawn(class *model.Class, source server.Source) *Object {
	o := &Object{server: s, core: s.core.Spawn(class.Index, source)}
	o.core.Front = o
	s.journal.spawned(o.core)
	return o
}

// call makes a call to clients. It may follow Destroy or TearOff within one tick.
func (s *Server) call(o *Object, call *model.Call, args []value.Value) error {
	switch {
	case call.To == model.ToServer:
		return fmt.Errorf("%s.%s goes to the server, so the server cannot send it", o.Class(), call.Name)
	case o.core.Gone:
		return o.gone()
	}
	s.journal.callMade(o.core, call, args)
	return s.core.Call(o.core, call, args)
}

func (o *Object) gone() error { return fmt.Errorf("%s %d: %w", o.Class(), o.ID(), ErrGone) }

// ID returns the object's id.
func (o *Object) ID() ObjectID { return o.core.ID }

// Class returns the name of the object's class.
func (o *Object) Class() string { return o.core.Class.Model.Name }

// SetName gives the object the name that the tools show in a capture, in place of its class and id, as in "Pawn:12".
// The name is not sent to any client.
func (o *Object) SetName(name string) { dynamicServer{o.server}.NameObject(o.ID(), name, "") }

// Alive reports that the object has been neither destroyed nor torn off.
func (o *Object) Alive() bool { return o.core.Fate == world.Alive }

// MarkDirty has the object's values read again on the next tick. Edit does so; this is for a write through a
// pointer that was kept.
func (o *Object) MarkDirty() { o.server.core.World.MarkDirty(o.core) }

// Teleport marks this tick's writes as a jump, such as a respawn. Clients then draw no motion from the last state to
// this one, however near they are, and a History reads none. Clients on the first wire are not told.
func (o *Object) Teleport() {
	if !o.core.Gone {
		o.server.core.World.Teleport(o.core)
		o.server.journal.add(journal.Record{Kind: journal.Teleported, Object: o.ID()})
	}
}

// Destroy removes the object from every client, after any reliable calls on it. What it owned has no owner.
func (o *Object) Destroy() { o.end(world.Destroyed) }

// TearOff ends the object's replication with one last update, in which `net.tear_off` holds. The clients that have
// it keep their copy, with authority; no other ever gets it.
func (o *Object) TearOff() { o.end(world.TornOff) }

func (o *Object) end(fate world.Fate) {
	if o.Alive() {
		o.server.core.World.End(o.core, fate)
		o.server.journal.ended(o.core)
	}
}

// An Owner is a *Conn or an *Object.
type Owner interface{ owner() (*Conn, *Object) }

func (c *Conn) owner() (*Conn, *Object)   { return c, nil }
func (o *Object) owner() (*Conn, *Object) { return nil, o }

var errOtherServer = errors.New("the owner belongs to another server")

// SetOwner gives the object, with all that it owns, to a client or to another object; nil leaves it with none.
func (o *Object) SetOwner(owner Owner) error {
	err := o.setOwner(owner)
	if err == nil {
		o.server.journal.ownerSet(o.core)
	}
	return err
}

func (o *Object) setOwner(owner Owner) error {
	if !o.Alive() {
		return o.gone()
	}
	var conn *Conn
	var parent *Object
	if owner != nil {
		conn, parent = owner.owner()
	}
	w := o.server.core.World
	switch {
	case conn != nil && conn.server != o.server, parent != nil && parent.server != o.server:
		return errOtherServer
	case conn != nil && conn.core.End != nil:
		return fmt.Errorf("connection %d: %w", conn.ID(), ErrGone)
	case conn != nil:
		return w.SetOwner(o.core, nil, conn.core.Viewer)
	case parent != nil && !parent.Alive():
		return parent.gone()
	case parent != nil:
		return w.SetOwner(o.core, parent.core, nil)
	}
	return w.SetOwner(o.core, nil, nil)
}

// Owner returns the object's direct owner, or nil.
func (o *Object) Owner() Owner {
	parent := o.core.Parent()
	if parent != nil {
		return frontOf(parent)
	}
	conn := o.OwningConn()
	if conn != nil {
		return conn
	}
	return nil
}

// OwningConn returns the client at the top of the object's chain of owners, or nil.
func (o *Object) OwningConn() *Conn {
	if o.core.Owner == nil {
		return nil
	}
	return connOf(o.core.Owner.Conn.(*server.Conn))
}

// RemoteRole returns the object's role on a client as of the last tick: RoleNone if it is not relevant there. On
// the server its role is always RoleAuthority.
func (o *Object) RemoteRole(c *Conn) Role {
	watcher := o.core.Watcher(c.core.Viewer)
	if watcher == nil || !watcher.Relevant || o.core.Gone {
		return RoleNone
	}
	return watcher.Due.Role()
}

// Show makes the object relevant to a client, whatever its class's rules say, unless its role is none.
func (o *Object) Show(c *Conn) { o.override(c, true) }

// Hide keeps the object from a client, even from its owner.
func (o *Object) Hide(c *Conn) { o.override(c, false) }

func (o *Object) override(c *Conn, shown bool) {
	if !o.core.Gone && c.core.End == nil {
		c.core.Viewer.Override(o.core, shown)
		o.server.journal.overridden(o.core, c.ID(), shown)
	}
}

// ResetVisibility undoes Show or Hide.
func (o *Object) ResetVisibility(c *Conn) {
	c.core.Viewer.DropOverride(o.core)
	o.server.journal.overrideDropped(o.core, c.ID())
}

// SetPriority replaces the class's `priority` for this object. Zero goes back to the class's.
func (o *Object) SetPriority(p float64) {
	o.core.Priority = 0
	if p != 0 {
		o.core.Priority = priority.Bound(p)
	}
	o.server.journal.prioritySet(o.core)
}

// SetPrioritizer replaces the class's `prioritizer` for this object, with one from the schema or from
// ServerOptions.Prioritizers. The empty name leaves it with none.
func (o *Object) SetPrioritizer(name string) error {
	p := o.server.core.Prioritizer(name)
	if p == nil && name != "" {
		return fmt.Errorf("there is no prioritizer %q, in the schema or registered", name)
	}
	o.core.Prioritizer = p
	o.server.journal.prioritySet(o.core)
	return nil
}

// SetAlwaysScored exempts the object from its prioritizer's `throttle`.
func (o *Object) SetAlwaysScored(always bool) {
	o.core.AlwaysScored = always
	o.server.journal.prioritySet(o.core)
}

// Priority returns what the object's priority for a client builds up by on each tick that it has to wait.
func (o *Object) Priority(c *Conn) float64 { return o.server.core.Score(o.core, c.core) }
