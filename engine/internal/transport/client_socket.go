package transport

import (
	"net"
	"net/netip"
)

// clientBuffer is the receive buffer that a client asks for, in bytes: room for a full queue of packets.
const clientBuffer = 2 << 20

// DialUDP returns a client's socket, connected to a server.
func DialUDP(server netip.AddrPort) (*net.UDPConn, error) {
	conn, err := net.DialUDP("udp", nil, net.UDPAddrFromAddrPort(server))
	if err != nil {
		return nil, err
	}
	_ = conn.SetReadBuffer(clientBuffer) // a smaller one only loses more of a burst
	return conn, nil
}
