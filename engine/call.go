package engine

import (
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// Call tells a handler about the call that it is running for. It is valid until the handler returns.
//
// It is the same type on both sides, so one function can serve both: started with Run on the side that makes
// the call, it acts at once and then forwards itself to the other.
type Call[T any] struct {
	Entity *Entity[T] // the object, on a server
	Proxy  *Proxy[T]  // the object, on a client

	FromNetwork bool  // false when this side's own code started it with Run
	Replayed    bool  // a client is predicting an input again, after news from the server: play no sound
	Sender      *Conn // on a server, the client that sent it
	Tick        Tick  // the server's when it made the call, or the one that the calling client was showing

	call     *model.Call
	args     []value.Value
	fraction Moment // of a tick, past Tick
}

// Seen returns what the calling client was drawing, to the fraction of a tick. Give it to a History.
func (c Call[T]) Seen() Viewpoint { return Viewpoint{Moment(c.Tick) + c.fraction, c.Sender} }

// Get returns a copy of the object's state on this side.
func (c Call[T]) Get() T {
	if c.Entity != nil {
		return c.Entity.Get()
	}
	return c.Proxy.Get()
}

// Edit returns the object's state on this side, for writing.
func (c Call[T]) Edit() *T {
	if c.Entity != nil {
		return c.Entity.Edit()
	}
	return c.Proxy.Edit()
}

// Forward sends a call that was started with Run over the network, with the arguments that Run was given. It
// does nothing for one that came from the network.
func (c Call[T]) Forward() error {
	switch {
	case c.FromNetwork:
		return nil
	case c.Entity != nil:
		return c.Entity.send(c.call, c.args)
	default:
		return c.Proxy.send(c.call, c.args)
	}
}
