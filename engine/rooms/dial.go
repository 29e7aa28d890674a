package rooms

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/wire"
)

const (
	// askEvery is how long a join or a resume waits for its answer before it is repeated.
	askEvery = 100 * time.Millisecond
	// lookEvery is how often the client looks for that answer.
	lookEvery = 5 * time.Millisecond
	// maxRedirects bounds how often a client is sent on, should servers disagree about a room.
	maxRedirects = 4
	// joinTimeout bounds Dial, if its context does not.
	joinTimeout = 30 * time.Second
)

// DialOptions configures Dial.
type DialOptions struct {
	// Connect opens a link to a server, over any transport. It is required. It is called again to follow a
	// redirect, and from another goroutine to resume, when it may choose another transport. ctx bounds
	// only the connecting.
	Connect func(ctx context.Context, addr string) (engine.Link, error)
	// Room is the room to ask for. It may be empty if the server's Login chooses.
	Room string
	// Token goes to the server's Login: 1,024 bytes at most. After a redirect, the next server sees it too.
	Token []byte
}

// Dial joins a room, on the server at addr or on the one that it names. A refusal is an
// [*engine.DisconnectError]. ctx bounds only the joining.
func Dial(ctx context.Context, addr string, o DialOptions) (*Link, error) {
	switch {
	case o.Connect == nil:
		return nil, errors.New("DialOptions.Connect is nil")
	case len(o.Token) > wire.MaxToken:
		return nil, fmt.Errorf("the token has %d bytes, and the limit is %d", len(o.Token), wire.MaxToken)
	case o.Room != "" && CheckName(o.Room) != nil:
		return nil, CheckName(o.Room)
	}
	_, bounded := ctx.Deadline()
	if !bounded {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, joinTimeout)
		defer cancel()
	}
	join := message{kindJoin, o.Room, o.Token}
	for range 1 + maxRedirects {
		link, answer, err := ask(ctx, o.Connect, addr, join)
		if err != nil {
			return nil, err
		}
		if answer.kind == kindAdmit {
			t := readTicket(answer.body)
			t.server = cmp.Or(t.server, addr)
			return newLink(link, answer.room, t, o.Connect), nil
		}
		go link.Close() // it may wait for the server
		addr, join.room = string(answer.body), answer.room
	}
	return nil, fmt.Errorf("the servers do not agree on which has room %q; the last named %s", join.room, addr)
}

type connector = func(ctx context.Context, addr string) (engine.Link, error)

// ask opens a link, and returns it with the server's answer to a join or a resume.
func ask(ctx context.Context, connect connector, addr string, question message) (engine.Link, message, error) {
	link, err := connect(ctx, addr)
	if err != nil {
		return nil, message{}, err
	}
	answer, err := exchange(ctx, link, question)
	if err != nil {
		go link.Close() // it may wait for the server
		return nil, message{}, err
	}
	return link, answer, nil
}

// exchange repeats a question until it is answered.
func exchange(ctx context.Context, link engine.Link, question message) (message, error) {
	var asked time.Time
	for ctx.Err() == nil {
		if time.Since(asked) >= askEvery {
			asked = time.Now()
			link.Send(question.packet())
		}
		packet, err := link.Receive()
		answer, ok := parseMessage(packet)
		switch {
		case err != nil:
			return message{}, fmt.Errorf("the link ended before the server answered: %w", err)
		case packet == nil:
			time.Sleep(lookEvery)
		case ok && answer.kind.answers(question.kind):
			return answer, nil
		case goodbyeIn(packet) != nil:
			return message{}, explain(goodbyeIn(packet), question.room)
		}
	}
	return message{}, fmt.Errorf("the server did not answer: %w", context.Cause(ctx))
}

// explain puts a refusal into words. A server with no rooms takes a join for a malformed packet.
func explain(end *wire.End, room string) error {
	if end.Reason == wire.Violation {
		end = refusal("there is no room %q: this server has no rooms", room)
	}
	return asError(end)
}
