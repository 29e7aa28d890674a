package socket

import (
	"encoding/binary"
	"net/netip"
	"strconv"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A batch is the arguments of one recvmmsg or sendmmsg.
type batch struct {
	headers  [BatchSize]header
	vectors  [BatchSize]unix.Iovec
	peers    [BatchSize]unix.RawSockaddrInet6 // or the shorter RawSockaddrInet4
	controls [BatchSize]control
}

// header is struct mmsghdr.
type header struct {
	unix.Msghdr
	length uint32
}

// control is one control message, which holds a Route's Local.
type control struct {
	unix.Cmsghdr
	info unix.Inet6Pktinfo // or the shorter Inet4Pktinfo
}

func (c *control) info4() *unix.Inet4Pktinfo { return (*unix.Inet4Pktinfo)(unsafe.Pointer(&c.info)) }

func (b *batch) peer4(i int) *unix.RawSockaddrInet4 {
	return (*unix.RawSockaddrInet4)(unsafe.Pointer(&b.peers[i]))
}

// port returns the bytes of an address's port, which are big-endian and in the same place in both families.
func (b *batch) port(i int) []byte { return (*[2]byte)(unsafe.Pointer(&b.peers[i].Port))[:] }

// expect prepares entry i to receive a datagram into buffer.
func (b *batch) expect(i int, buffer []byte) {
	b.vectors[i].Base = unsafe.SliceData(buffer)
	b.vectors[i].SetLen(len(buffer))
	h := &b.headers[i]
	h.Iov, h.Iovlen = &b.vectors[i], 1
	h.Name, h.Namelen = (*byte)(unsafe.Pointer(&b.peers[i])), unix.SizeofSockaddrInet6
	h.Control = (*byte)(unsafe.Pointer(&b.controls[i]))
	h.SetControllen(int(unsafe.Sizeof(control{})))
}

// route returns the way that the datagram in entry i came.
func (b *batch) route(i int) (route Route) {
	peer, c := &b.peers[i], &b.controls[i]
	ip := netip.AddrFrom4(b.peer4(i).Addr)
	if peer.Family == unix.AF_INET6 {
		ip = netip.AddrFrom16(peer.Addr).Unmap()
		if peer.Scope_id != 0 {
			ip = ip.WithZone(strconv.FormatUint(uint64(peer.Scope_id), 10))
		}
	}
	route.Peer = netip.AddrPortFrom(ip, binary.BigEndian.Uint16(b.port(i)))
	switch {
	case b.headers[i].Controllen == 0:
	case c.Level == unix.IPPROTO_IPV6:
		route.Local = netip.AddrFrom16(c.info.Addr).Unmap()
	default:
		route.Local = netip.AddrFrom4(c.info4().Addr)
	}
	return route
}

// address prepares entry i to send a datagram.
func (b *batch) address(i int, d *Datagram, ipv6 bool) {
	b.expect(i, d.Data)
	h, c, ip := &b.headers[i], &b.controls[i], d.Peer.Addr()
	if ipv6 {
		b.peers[i] = unix.RawSockaddrInet6{Family: unix.AF_INET6, Addr: ip.As16(), Scope_id: scope(ip)}
	} else {
		*b.peer4(i) = unix.RawSockaddrInet4{Family: unix.AF_INET, Addr: ip.As4()}
	}
	binary.BigEndian.PutUint16(b.port(i), d.Peer.Port())

	switch {
	case !d.Local.IsValid():
		h.SetControllen(0)
	case ipv6:
		c.Level, c.Type, c.info = unix.IPPROTO_IPV6, unix.IPV6_PKTINFO, unix.Inet6Pktinfo{Addr: d.Local.As16()}
		c.SetLen(unix.CmsgLen(unix.SizeofInet6Pktinfo))
	default:
		c.Level, c.Type, *c.info4() = unix.IPPROTO_IP, unix.IP_PKTINFO, unix.Inet4Pktinfo{Spec_dst: d.Local.As4()}
		c.SetLen(unix.CmsgLen(unix.SizeofInet4Pktinfo))
		h.SetControllen(unix.CmsgSpace(unix.SizeofInet4Pktinfo))
	}
}

// scope returns the interface of a link-local address, which route wrote as its zone.
func scope(ip netip.Addr) uint32 {
	if ip.Zone() == "" {
		return 0
	}
	index, _ := strconv.ParseUint(ip.Zone(), 10, 32)
	return uint32(index)
}
