package engine

import (
	"iter"

	"github.com/repwright/repwright/internal/inspect/trace"
)

func (d dynamicServer) TraceCalls(conn ConnID, report func(trace.CallEvent)) {
	c := d.s.core.Conn(conn)
	if c != nil {
		c.Port.OnCall = report
	}
}

func (d dynamicClient) TraceCalls(report func(trace.CallEvent)) { d.c.core.Port.OnCall = report }

func (d dynamicServer) Standings(conn ConnID) iter.Seq[trace.Standing] {
	return func(yield func(trace.Standing) bool) {
		c := d.s.core.Conn(conn)
		if c != nil {
			d.s.core.Progress(c, yield)
		}
	}
}

func (d dynamicServer) Viewpoint(conn ConnID, old trace.Viewpoint) trace.Viewpoint {
	c := d.s.core.Conn(conn)
	if c == nil {
		return trace.Viewpoint{}
	}
	return c.Viewer.Viewpoint(old)
}

func (d dynamicServer) Ties(id ObjectID) (owner ConnID, follows ObjectID) {
	o := d.s.core.World.Object(id)
	if o != nil && o.Owner != nil {
		owner = o.Owner.ID
	}
	if o != nil && o.Follows != nil {
		follows = o.Follows.ID
	}
	return owner, follows
}

func (d dynamicServer) NewJudge() trace.Judge { return d.s.core.NewJudge() }
