// Package rooms runs many servers behind the same listeners, on one machine or a fleet.
//
// A [Host] logs each client in, off the game's goroutines, and hands it to its [Room]. Each room runs the game's
// function on a goroutine of its own:
//
//	host, err := rooms.NewHost(rooms.Options[Player]{
//		Login: login,
//		Run: func(room *rooms.Room[Player]) error {
//			server, err := room.NewServer(schema, engine.ServerOptions{})
//			if err != nil {
//				return err
//			}
//			match := newMatch(server)
//			for range room.Ticks() {
//				match.Step()
//			}
//			return match.Save()
//		},
//	})
//	host.Listen(listener)
//
// A client joins with [Dial], whose link follows the host's word to another server, and reconnects by itself.
// All of that happens below the engine, which sees a reconnection only as a spell of lost packets.
package rooms

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"time"
)

// Options configures a Host. P is the game's own type for a player's identity. Only Run is required.
type Options[P any] struct {
	// Run plays one room, on a goroutine of its own. The room ends when it returns. An error or a panic is
	// logged, and ends that room alone.
	Run func(*Room[P]) error
	// Login decides who a client is and which room it joins. It may take its time, and runs for many clients
	// at once. An error refuses the client, which is shown its text. Nil admits everyone to the room that
	// they name.
	Login func(context.Context, Request) (Admission[P], error)
	// CanOpen reports whether this host may open a room of that name. Nil allows any. It must be quick.
	CanOpen func(name string) bool

	// LoginTimeout bounds the time from a link's opening to its place in a room. The default is 8 s, a little
	// less than a client waits.
	LoginTimeout time.Duration
	// MaxLogins is how many logins may be under way. Further clients are refused. The default is 256.
	MaxLogins int
	// MaxRooms is the most rooms that are open at once. The default is 1,024.
	MaxRooms int
	// MaxPlayers is the most connections in one room, including those that may yet resume. The default is 1,024.
	MaxPlayers int
	// EmptyTimeout is how long a room stays open with nobody in it. The default is 10 s.
	EmptyTimeout time.Duration
	// Grace is how long after its last packet a client from Dial may resume its connection over a new link.
	// Zero allows no resuming.
	Grace time.Duration

	// Directory says which server has which room. Nil means one in memory, for this host alone.
	Directory Directory
	// PublicAddr is what a client dials to reach this server and no other. It is the server's name in the
	// Directory, and is required with one. If it is set, clients resume there, whatever they dialed first.
	PublicAddr string
	// Lease is how long this server's rooms stay in the directory after it was last heard from. The default is 10 s.
	Lease time.Duration

	// Logger is told of rooms that fail, and of trouble with the directory. Nil means slog's default.
	Logger *slog.Logger
}

// A Request is a client that wants to join.
type Request struct {
	// Room is the one that it named. It is empty for a client that named none, or did not come through Dial.
	Room string
	// Token is DialOptions.Token. For a client that did not come through Dial, it is its engine's token.
	Token []byte
	// Addr is the client's address, if its link has one. Over netcode it is a *netcode.Peer, with the user data.
	Addr net.Addr
}

// An Admission is Login's answer.
type Admission[P any] struct {
	// Room is where the client goes. Empty means the room that it named.
	Room string
	// Player is what Room.Player returns for the connection.
	Player P
	// PlayerID, if set, makes this connection replace the room's earlier one with the same id, even when the
	// room is full. The game sees the old one disconnect before the new one connects.
	PlayerID string
}

func (o Options[P]) withDefaults() (Options[P], error) {
	switch {
	case o.Run == nil:
		return o, errors.New("a host needs Options.Run")
	case o.Directory != nil && o.PublicAddr == "":
		return o, errors.New("a host with a Directory needs a PublicAddr, at which other servers can send clients to it")
	case !isAddress(o.PublicAddr):
		return o, errors.New("the PublicAddr must be text of at most 1,024 bytes")
	case min(o.LoginTimeout, o.EmptyTimeout, o.Grace, o.Lease) < 0 || min(o.MaxLogins, o.MaxRooms, o.MaxPlayers) < 0:
		return o, errors.New("a host's times and limits cannot be negative")
	case o.Lease > 0 && o.Lease < 100*time.Millisecond:
		return o, errors.New("the Lease must be at least 100 ms")
	}
	if o.Login == nil {
		o.Login = func(context.Context, Request) (a Admission[P], err error) { return a, nil }
	}
	if o.CanOpen == nil {
		o.CanOpen = func(string) bool { return true }
	}
	if o.Directory == nil {
		o.Directory = NewMemoryDirectory()
	}
	o.LoginTimeout = cmp.Or(o.LoginTimeout, 8*time.Second)
	o.MaxLogins = cmp.Or(o.MaxLogins, 256)
	o.MaxRooms = cmp.Or(o.MaxRooms, 1024)
	o.MaxPlayers = cmp.Or(o.MaxPlayers, 1024)
	o.EmptyTimeout = cmp.Or(o.EmptyTimeout, 10*time.Second)
	o.Lease = cmp.Or(o.Lease, 10*time.Second)
	o.Logger = cmp.Or(o.Logger, slog.Default())
	return o, nil
}
