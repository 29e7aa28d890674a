package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/preview"
	"github.com/repwright/repwright/schema"
)

// dialsAtOnce bounds the handshakes under way, so that none of a large crowd's times out behind the others.
const dialsAtOnce = 16

// A crowd is the clients of one connect command.
type crowd struct {
	flags       *connectFlags
	schema      *schema.Schema
	addr        string
	serializers []engine.Serializer
	log         io.Writer // the first client's, or nil

	dialing chan struct{} // holds a token for each handshake under way
}

// visit runs every client to its end. It fails unless all stayed.
func (c *crowd) visit(ctx context.Context) ([]visitJSON, error) {
	count := c.flags.clients
	visits, failures := make([]visitJSON, count), make([]error, count)
	c.dialing = make(chan struct{}, dialsAtOnce)
	var running sync.WaitGroup
	for i := range count {
		c.dialing <- struct{}{}
		running.Go(func() { visits[i], failures[i] = c.visitAs(ctx, i) })
	}
	running.Wait()
	failures = slices.DeleteFunc(failures, func(err error) bool { return err == nil })
	if count > 1 && len(failures) > 0 {
		return nil, fmt.Errorf("%d of %d clients did not stay; the first: %w", len(failures), count, failures[0])
	}
	return visits, cmp.Or(failures...)
}

func (c *crowd) visitAs(ctx context.Context, index int) (visitJSON, error) {
	flags := c.flags
	if flags.stay > 0 {
		var stop context.CancelFunc
		ctx, stop = context.WithTimeout(ctx, time.Duration(flags.stay))
		defer stop()
	}
	link, err := flags.network.dial(ctx, c.addr)
	<-c.dialing
	if err != nil {
		return visitJSON{}, err
	}
	period := time.Second / time.Duration(c.schema.TickRate())
	o := preview.ConnectOptions{
		Client: engine.ClientOptions{
			Token: []byte(flags.token), Serializers: c.serializers, Timeout: time.Duration(flags.network.timeout), Wire: engine.Wire(flags.wire),
		},
		Name: flags.name, Lag: period * time.Duration(index) / time.Duration(flags.clients),
	}
	if flags.clients > 1 {
		o.Name = fmt.Sprintf("%s[%d]", flags.name, index)
	}
	if index == 0 {
		o.Log = c.log
	}
	visit, err := preview.Connect(ctx, c.schema, link, o)
	if err == nil && !visit.Connected {
		err = fmt.Errorf("%s did not answer the handshake", c.addr)
	}
	visit.Client = o.Name
	return visitJSON{trafficJSON: trafficJSON(visit.Traffic), Objects: visit.Objects, ServerEnded: visit.ServerEnded}, err
}
