// Package socket is a server's UDP socket, read and written in batches by whoever asks, with no reader
// waiting on it.
//
// Most of what a busy socket costs is waking a thread for each datagram. On Linux a Socket therefore stays
// out of Go's network poller, and datagrams wait in the system's buffer until Read. Elsewhere a goroutine
// collects them. Read and Wait are for one goroutine at a time each, and so is Write.
package socket

import (
	"cmp"
	"log/slog"
	"net"
	"net/netip"
)

// BatchSize is the most datagrams that one Read returns.
const BatchSize = 64

// maxDatagram is longer than any datagram of a transport, so one that was cut to this size is seen to be bad.
const maxDatagram = 1280

// A Route is the two ends of a datagram's way.
type Route struct {
	// Peer is never an IPv4 address in IPv6 form.
	Peer netip.AddrPort
	// Local is the address that the peer sent to, on a wildcard socket where the system tells. A reply must
	// come from it, or the peer and its NAT will not know the reply.
	Local netip.Addr
}

// A Datagram is one UDP payload.
type Datagram struct {
	Route
	Data []byte
}

// Listen opens a socket at addr, with buffers for that many clients.
func Listen(addr string, clients int, logger *slog.Logger) (*Socket, error) {
	conn, err := ListenUDP(addr, clients, logger)
	if err != nil {
		return nil, err
	}
	return adopt(conn)
}

// ListenUDP opens an ordinary socket at addr, whose buffers hold a tick's datagrams for that many clients. If
// the system allows less, it says so to the logger, or to slog's default.
func ListenUDP(addr string, clients int, logger *slog.Logger) (*net.UDPConn, error) {
	opened, err := net.ListenPacket("udp", addr)
	if err != nil {
		return nil, err
	}
	conn := opened.(*net.UDPConn)
	const perClient, least, most = 4 << 10, 1 << 20, 256 << 20 // bytes
	wanted := max(min(clients, most/perClient)*perClient, least)
	_ = conn.SetWriteBuffer(wanted) // a smaller one is emptied at the speed of the network
	granted := growReceiveBuffer(conn, wanted)
	if granted < wanted {
		cmp.Or(logger, slog.Default()).Warn(
			"the system caps the UDP receive buffer, so packets may be lost under load; on Linux, raise net.core.rmem_max",
			"address", conn.LocalAddr(), "wanted_bytes", wanted, "granted_bytes", granted)
	}
	return conn, nil
}
