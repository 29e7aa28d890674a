package engine

import (
	"fmt"
	"iter"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/inspect/trace"
)

// dynamicServer is drive.Server.
type dynamicServer struct{ s *Server }

// dynamicFields is an object whose caller keeps its values.
type dynamicFields []value.Value

func (f dynamicFields) Values() []value.Value { return f }

func (f dynamicFields) SetField(index int, v value.Value) { f[index] = v }

func (d dynamicServer) Spawn(class *model.Class, fields []value.Value) ObjectID {
	return d.s.spawn(class, dynamicFields(fields)).ID()
}

func (d dynamicServer) Call(id ObjectID, call *model.Call, args []value.Value) error {
	o := d.s.core.World.Unburied(id)
	if o == nil {
		return fmt.Errorf("object %d: %w", id, ErrGone)
	}
	return d.s.call(frontOf(o), call, args)
}

func (d dynamicServer) OnCall(report func(drive.Call)) { d.s.anyCall = report }

func (d dynamicServer) SetClientValue(conn ConnID, field *model.Field, v value.Value) {
	c := d.s.Conn(conn)
	if c != nil {
		c.setValue(field, v)
	}
}

func (d dynamicServer) State(id ObjectID, dst []value.Value) []value.Value {
	o := d.s.core.World.Object(id)
	if o != nil {
		return d.s.core.State(o, dst)
	}
	return dst
}

func (d dynamicServer) Relevant(conn ConnID, dst []ObjectID) []ObjectID {
	c := d.s.core.Conn(conn)
	if c != nil {
		return c.Feed.Relevant(dst)
	}
	return dst
}

func (d dynamicServer) Explain(conn ConnID, id ObjectID) trace.Explanation {
	c, o := d.s.core.Conn(conn), d.s.core.World.Object(id)
	if c == nil || o == nil {
		return trace.Explanation{Step: trace.StepGone, Progress: trace.NoProgress}
	}
	return d.s.core.Explain(c, o)
}

func (d dynamicServer) OnWrite(report func(ObjectID)) { d.s.core.OnWrite = report }

func (d dynamicServer) Due(conn ConnID, id ObjectID, field *model.Field) bool {
	c, o := d.s.core.Conn(conn), d.s.core.World.Object(id)
	return c != nil && o != nil && d.s.core.Due(c, o, field.Index)
}

func (d dynamicServer) Settled(conn ConnID) bool {
	c := d.s.core.Conn(conn)
	return c != nil && c.Feed.Settled()
}

func (d dynamicServer) Trace(conn ConnID, hooks *trace.Hooks) {
	c := d.s.core.Conn(conn)
	if c != nil {
		d.s.core.Trace(c, hooks)
	}
}

func (d dynamicServer) Warnings() []trace.Warning { return d.s.core.World.Context.Warnings() }

func (d dynamicServer) StandIns() []string { return d.s.layout.StandIns() }

// dynamicClient is drive.Client.
type dynamicClient struct{ c *Client }

func (d dynamicClient) OnEvent(report func(drive.Event)) { d.c.anyEvent = report }

func (d dynamicClient) Call(id ObjectID, call *model.Call, args []value.Value) error {
	r := d.c.Replica(id)
	if r == nil {
		return fmt.Errorf("object %d: %w", id, ErrGone)
	}
	return d.c.call(r, call, args)
}

func (d dynamicClient) Objects(dst []ObjectID) []ObjectID { return d.c.core.Attached(dst) }

func (d dynamicClient) Copies() iter.Seq[drive.Copy] { return d.c.core.Copies }

func (d dynamicClient) Fields(id ObjectID, dst []value.Value) ([]value.Value, Tick) {
	r := d.c.core.Object(id)
	if r != nil {
		return append(dst, r.Received...), r.Tick
	}
	return dst, -1
}

func (d dynamicClient) Shown(id ObjectID, dst []value.Value) []value.Value {
	r := d.c.core.Object(id)
	if r != nil {
		return d.c.core.Shown(r, dst)
	}
	return dst
}

func (d dynamicClient) Settled() bool { return d.c.core.Settled() }

func (d dynamicClient) Trace(hooks *trace.Hooks) { d.c.core.Port.Hooks = hooks }
