// Package netcode carries the engine's packets in encrypted UDP datagrams, by the netcode 1.02 standard
// (https://github.com/mas-bandwidth/netcode). It is the transport to use on the internet.
//
// A client first gets a connect token over HTTPS. The token holds the session's keys and the server's
// address, and opens one session. A [Listener] can hand tokens out itself, so one process is enough:
//
//	listener, err := netcode.Listen(":7777", netcode.Options{TLS: certificate})
//	server.Listen(listener)
//
//	link, err := netcode.Dial(ctx, "play.example.com:7777", netcode.Options{})
//
// A game with a backend gives both the same [Key], and makes tokens there with an [Issuer].
//
// The server's tick drives the socket: see [engine.BatchListener].
package netcode

import (
	"crypto/tls"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"time"

	"github.com/repwright/repwright/engine/internal/transport"
)

// Options configures Listen and Dial. The zero value is ready for Dial. A listener also needs a way for clients to
// get tokens: set TLS, or mount [Listener.ServeHTTP] in an HTTPS server, or share a Key with a backend.
type Options struct {
	// TLS makes Listen serve tokens over HTTPS, on the TCP port with the same number as its UDP port. For
	// Dial, nil verifies the token's server against the system's roots. Dial ignores NextProtos.
	TLS *tls.Config
	// Timeout bounds Dial. In a listener's own tokens it is how long either side may be silent, in whole
	// seconds. The default is 15 s.
	Timeout time.Duration

	// Key is what a listener shares with the backend that issues its tokens. If it is zero, the listener
	// draws one, and only its own tokens are valid.
	Key Key
	// ProtocolID is a number of the game's choice. A listener ignores tokens that were made for another.
	ProtocolID uint64
	// PublicAddr is the "host:port" at which clients reach a listener that is behind a NAT or in a container.
	// A token must name it. The default is the address on which the request or the datagram arrived.
	PublicAddr string
	// Authorize decides who gets one of the listener's own tokens, and returns the token's user data. An error
	// refuses the request, and the client is shown its text. Nil gives a token to everyone.
	Authorize func(*http.Request) (userData []byte, err error)
	// MaxClients is how many links a listener holds at once. The default is 1024.
	MaxClients int
	// Logger is warned if the system caps a listener's receive buffer. Nil means slog's default.
	Logger *slog.Logger

	// Header goes with Dial's request for a token: the place for the player's credentials.
	Header http.Header
}

// ErrFull is Dial's error when the listener already holds its MaxClients.
var ErrFull = transport.ErrFull

// UserDataSize is the length in bytes of a token's user data. Shorter data is padded with zeros.
const UserDataSize = 256

// A Peer is a client's address, and what its token says. It is the RemoteAddr of a listener's link:
//
//	peer := conn.RemoteAddr().(*netcode.Peer)
type Peer struct {
	Addr netip.AddrPort
	// ClientID is different in each token from an Issuer. Who the player is belongs in UserData.
	ClientID uint64
	// UserData comes from the token's issuer. The client can neither read nor alter it.
	UserData [UserDataSize]byte
}

var _ net.Addr = (*Peer)(nil)

// Network returns "udp".
func (p *Peer) Network() string { return "udp" }

// String returns the address alone.
func (p *Peer) String() string { return p.Addr.String() }
