package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/rooms"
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
	logger      *slog.Logger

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
	period := time.Second / time.Duration(c.schema.TickRate())
	o := preview.ConnectOptions{
		Client: engine.ClientOptions{
			Token: []byte(flags.token), Serializers: c.serializers, Timeout: time.Duration(flags.network.timeout), Wire: engine.Wire(flags.wire),
		},
		Name: flags.name, AnswerDelay: period * time.Duration(index) / time.Duration(flags.clients),
	}
	if flags.clients > 1 {
		o.Name = fmt.Sprintf("%s[%d]", flags.name, index)
	}
	if index == 0 {
		o.Log = c.log
	}
	link, err := c.dial(ctx, &o)
	<-c.dialing
	timeout, ok := errors.AsType[net.Error](err)
	if ok && timeout.Timeout() {
		return visitJSON{}, fmt.Errorf("no server answered: check the address, and that --transport is the server's (%w)", err)
	}
	if err != nil {
		return visitJSON{}, err
	}
	visit, err := preview.Connect(ctx, c.schema, link, o)
	if err == nil && !visit.Connected {
		err = fmt.Errorf("%s did not answer the handshake", c.addr)
	}
	visit.Client = o.Name
	return visitJSON{trafficJSON: trafficJSON(visit.Traffic), Objects: visit.Objects, ServerEnded: visit.ServerEnded}, err
}

// dial opens a client's link. For a room it also extends the client's timeout by the server's grace.
func (c *crowd) dial(ctx context.Context, o *preview.ConnectOptions) (engine.Link, error) {
	network := &c.flags.network
	if c.flags.room == "" {
		return network.dial(ctx, c.addr)
	}
	link, err := rooms.Dial(ctx, c.addr, rooms.DialOptions{Connect: network.dial, Room: c.flags.room, Token: o.Client.Token})
	if err != nil {
		return nil, err
	}
	o.Client = link.ClientOptions(o.Client)
	return &reportingLink{Link: link, logger: c.logger.With("client", o.Name)}, nil
}

// A reportingLink logs when it begins and ends reconnecting.
type reportingLink struct {
	*rooms.Link
	logger       *slog.Logger
	reconnecting bool
}

func (l *reportingLink) Receive() ([]byte, error) {
	packet, err := l.Link.Receive()
	switch {
	case !l.reconnecting && l.Reconnecting():
		l.reconnecting = true
		l.logger.Warn("reconnecting")
	case l.reconnecting && packet != nil:
		l.reconnecting = false
		l.logger.Info("resumed")
	}
	return packet, err
}
