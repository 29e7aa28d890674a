package socket

import (
	"cmp"
	"errors"
	"net"
	"os"
	"slices"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A Socket is a non-blocking UDP socket that Go's network poller does not know.
type Socket struct {
	fd   int
	addr *net.UDPAddr
	ipv6 bool // it takes IPv6 addresses, and those of IPv4 in that form

	in, out  batch
	buffers  [BatchSize][maxDatagram]byte
	lastRead []Datagram
}

// adopt takes the socket away from Go's poller, by keeping a copy of its descriptor and closing the original.
func adopt(conn *net.UDPConn) (*Socket, error) {
	defer conn.Close()
	s := &Socket{addr: conn.LocalAddr().(*net.UDPAddr)}
	s.ipv6 = s.addr.IP.To4() == nil
	err := withDescriptor(conn, func(fd int) (err error) {
		if err := s.askForDestinations(fd); err != nil {
			return os.NewSyscallError("setsockopt", err)
		}
		s.fd, err = unix.FcntlInt(uintptr(fd), unix.F_DUPFD_CLOEXEC, 0)
		return os.NewSyscallError("fcntl", err)
	})
	if err != nil {
		return nil, err
	}
	for i := range BatchSize {
		s.in.expect(i, s.buffers[i][:])
	}
	return s, nil
}

// askForDestinations has a wildcard socket say which of the machine's addresses each datagram was sent to.
func (s *Socket) askForDestinations(fd int) error {
	switch {
	case !s.addr.IP.IsUnspecified():
		return nil
	case s.ipv6:
		return unix.SetsockoptInt(fd, unix.IPPROTO_IPV6, unix.IPV6_RECVPKTINFO, 1)
	default:
		return unix.SetsockoptInt(fd, unix.IPPROTO_IP, unix.IP_PKTINFO, 1)
	}
}

func withDescriptor(conn *net.UDPConn, use func(fd int) error) error {
	raw, err := conn.SyscallConn()
	if err != nil {
		return err
	}
	var failure error
	err = raw.Control(func(fd uintptr) { failure = use(int(fd)) })
	return cmp.Or(err, failure)
}

// growReceiveBuffer returns the size that the system granted, or 0 if it will not say. Linux caps a size
// without an error, and reports twice what it granted.
func growReceiveBuffer(conn *net.UDPConn, size int) (granted int) {
	_ = conn.SetReadBuffer(size)
	_ = withDescriptor(conn, func(fd int) (err error) {
		granted, err = unix.GetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_RCVBUF)
		return err
	})
	return granted / 2
}

// Addr returns the address that the socket is bound to.
func (s *Socket) Addr() *net.UDPAddr { return s.addr }

// Read returns up to BatchSize of the datagrams that have arrived, valid until the next call. It never blocks.
func (s *Socket) Read() []Datagram {
	count, _ := s.transfer(unix.SYS_RECVMMSG, s.in.headers[:]) // an error means that nothing waits
	s.lastRead = s.lastRead[:0]
	for i := range count {
		s.lastRead = append(s.lastRead, Datagram{s.in.route(i), s.buffers[i][:s.in.headers[i].length]})
		s.in.expect(i, s.buffers[i][:])
	}
	return s.lastRead
}

// Wait returns when there may be something to read, or after the timeout.
func (s *Socket) Wait(timeout time.Duration) {
	_, _ = unix.Poll([]unix.PollFd{{Fd: int32(s.fd), Events: unix.POLLIN}}, int(timeout.Milliseconds()))
}

// Write sends datagrams, and never blocks. One that the system refuses is lost: such errors come and go with
// routes and buffers, and a lasting one ends in a timeout.
func (s *Socket) Write(datagrams []Datagram) {
	for chunk := range slices.Chunk(datagrams, BatchSize) {
		for i := range chunk {
			s.out.address(i, &chunk[i], s.ipv6)
		}
		for done := 0; done < len(chunk); {
			sent, err := s.transfer(unix.SYS_SENDMMSG, s.out.headers[done:len(chunk)])
			if err != nil {
				sent = 1 // the first was refused, and the rest may go elsewhere
			}
			done += sent
		}
	}
}

// transfer makes the system call recvmmsg or sendmmsg, and returns how many datagrams it moved.
func (s *Socket) transfer(call uintptr, headers []header) (int, error) {
	for {
		count, _, errno := unix.Syscall6(call, uintptr(s.fd), uintptr(unsafe.Pointer(&headers[0])), uintptr(len(headers)),
			unix.MSG_DONTWAIT, 0, 0)
		if errno == 0 {
			return int(count), nil
		}
		if !errors.Is(errno, unix.EINTR) {
			return 0, errno
		}
	}
}

// Close closes the socket. No other call may be under way, or follow.
func (s *Socket) Close() error { return os.NewSyscallError("close", unix.Close(s.fd)) }
