package wire

import "github.com/repwright/repwright/internal/inspect/trace"

// Event returns the call as a trace reports it, with no stage yet.
func (c *Call) Event() trace.CallEvent {
	return trace.CallEvent{Object: c.Object, Class: c.Class.Model, Call: c.Call, Args: c.Args, Tick: c.Tick}
}
