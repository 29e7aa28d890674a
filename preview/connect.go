package preview

import (
	"context"
	"io"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/preview/internal/eventlog"
	"github.com/repwright/repwright/schema"
)

// ConnectOptions configures Connect.
type ConnectOptions struct {
	Client engine.ClientOptions
	// Log, if set, gets a line of JSON for each thing that the client's code would see, as it happens.
	Log io.Writer
	// Name is the client's name in the log.
	Name string
	// AnswerDelay is as in [loopback.ConnectOptions].
	AnswerDelay time.Duration
}

// Connect is [loopback.Connect] with a log. Objects have ids there and no names, which only the server knows.
func Connect(ctx context.Context, s *schema.Schema, link engine.Link, o ConnectOptions) (loopback.Visit, error) {
	options := loopback.ConnectOptions{Client: o.Client, AnswerDelay: o.AnswerDelay}
	if o.Log == nil {
		return loopback.Connect(ctx, s, link, options)
	}
	log := eventlog.New(o.Log, model.Of(s), func(unit.ObjectID) string { return "" })
	var tick unit.Tick
	options.Setup = func(c *engine.Client) error {
		drive.ClientOf(c).OnEvent(func(e drive.Event) {
			tick = max(tick, e.Tick, unit.TickRate(s.TickRate()).First(max(0, c.ServerTime()))-1)
			log.Event(tick, o.Name, e)
		})
		return nil
	}
	options.Frame = func(*engine.Client) error { return log.Flush() }
	visit, err := loopback.Connect(ctx, s, link, options)
	if flushed := log.Flush(); err == nil {
		err = flushed
	}
	return visit, err
}
