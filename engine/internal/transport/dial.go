package transport

import (
	"context"
	"net"
	"net/netip"
	"slices"
	"time"

	"github.com/repwright/repwright/engine"
)

// headStart is how long one of a host's addresses is tried alone, as in RFC 8305.
const headStart = 250 * time.Millisecond

// A Dialer connects to one address.
type Dialer func(ctx context.Context, server netip.AddrPort) (engine.Link, error)

// DialHost connects to whichever of the addresses of "host:port" answers. A name such as localhost has
// several, and the server may listen on only one of them.
func DialHost(ctx context.Context, addr string, dial Dialer) (engine.Link, error) {
	servers, err := Resolve(ctx, addr)
	if err != nil {
		return nil, err
	}
	return dialFirst(ctx, servers, dial)
}

// Resolve returns the UDP addresses of "host:port". Those of IPv4 come first, since a listener that is given
// a name binds to that one.
func Resolve(ctx context.Context, addr string) ([]netip.AddrPort, error) {
	host, service, err := net.SplitHostPort(addr)
	if err != nil {
		return nil, err
	}
	port, err := net.DefaultResolver.LookupPort(ctx, "udp", service)
	if err != nil {
		return nil, err
	}
	if host == "" {
		host = "127.0.0.1"
	}
	found, err := net.DefaultResolver.LookupIPAddr(ctx, host)
	if err != nil {
		return nil, err
	}
	var servers []netip.AddrPort
	for _, one := range found {
		ip, _ := netip.AddrFromSlice(one.IP)
		if ip.Unmap().IsUnspecified() { // a wildcard listener's own Addr, which means this machine
			ip = netip.AddrFrom4([4]byte{127, 0, 0, 1})
		}
		servers = append(servers, netip.AddrPortFrom(ip.Unmap().WithZone(one.Zone), uint16(port)))
	}
	slices.SortStableFunc(servers, func(a, b netip.AddrPort) int { return a.Addr().BitLen() - b.Addr().BitLen() })
	return servers, nil
}

// dialFirst returns the first link that opens, or else the first address's error. It starts on the other
// addresses once the first has failed or has had its head start.
func dialFirst(ctx context.Context, servers []netip.AddrPort, dial Dialer) (engine.Link, error) {
	if len(servers) == 1 {
		return dial(ctx, servers[0])
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	failed, others := make(chan struct{}), make(chan engine.Link, 1)
	go func() {
		select {
		case <-failed:
		case <-time.After(headStart):
		case <-ctx.Done():
			others <- nil
			return
		}
		link, err := dialFirst(ctx, servers[1:], dial)
		if err == nil {
			cancel()
		}
		others <- link
	}()
	link, err := dial(ctx, servers[0])
	if err == nil {
		go closeLoser(others)
		return link, nil
	}
	close(failed)
	other := <-others
	if other == nil {
		return nil, err
	}
	return other, nil
}

func closeLoser(others <-chan engine.Link) {
	link := <-others
	if link != nil {
		link.Close()
	}
}
