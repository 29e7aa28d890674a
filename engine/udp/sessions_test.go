package udp

import (
	"bytes"
	"errors"
	"net/netip"
	"os"
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/transport/hub"
	"github.com/repwright/repwright/engine/internal/transport/socket"
)

// These tests drive the protocol with no socket, so nothing is sent to the addresses.
var (
	alice = netip.MustParseAddrPort("127.0.0.1:1001")
	bob   = netip.MustParseAddrPort("127.0.0.1:1002")
)

type bench struct {
	*sessions
	now       moment
	replies   [][]byte
	repliedTo socket.Route
}

func newBench(t *testing.T) *bench {
	b := &bench{}
	roster := hub.NewRoster(0, func(datagrams []socket.Datagram) {
		for _, d := range datagrams {
			b.replies, b.repliedTo = append(b.replies, bytes.Clone(d.Data)), d.Route
		}
	})
	b.sessions = newSessions(roster, 15*time.Second)
	t.Cleanup(b.roster.Close)
	return b
}

func (b *bench) handle(datagram []byte, from netip.AddrPort, now moment) {
	b.Handle(socket.Datagram{Route: socket.Route{Peer: from}, Data: datagram}, now)
}

// exchange returns the reply to a frame, which has kind 0 when there is none.
func (b *bench) exchange(f frame, from netip.AddrPort) (reply frame) {
	b.replies = nil
	b.handle(f.appendTo(nil), from, b.now)
	if len(b.replies) > 0 {
		reply, _ = parseFrame(b.replies[0])
	}
	return reply
}

// prove returns a request that answers a challenge.
func (b *bench) prove(id sessionID, from netip.AddrPort) frame {
	return request(id, cookie(b.exchange(request(id, cookie{}), from).body))
}

func (b *bench) join(t *testing.T, proved frame, from netip.AddrPort) engine.Link {
	t.Helper()
	reply := b.exchange(proved, from)
	link := b.roster.Accept()
	if reply.kind != kindAccept || link == nil {
		t.Fatalf("a proved request got kind %d and link %v", reply.kind, link)
	}
	return link
}

func TestACookieOpensOnlyItsOwnSession(t *testing.T) {
	for name, misuse := range map[string]func(*bench, *frame, *netip.AddrPort){
		"another address": func(_ *bench, _ *frame, from *netip.AddrPort) { *from = bob },
		"another session": func(_ *bench, f *frame, _ *netip.AddrPort) { f.session++ },
		"another stamp":   func(_ *bench, f *frame, _ *netip.AddrPort) { f.body[len(magic)+stampSize-1]++ },
		"expired":         func(b *bench, _ *frame, _ *netip.AddrPort) { b.now += cookieLife + time.Second },
		"another server":  func(b *bench, _ *frame, _ *netip.AddrPort) { b.mint = newMint() },
	} {
		t.Run(name, func(t *testing.T) {
			b, from := newBench(t), alice
			proved := b.prove(1, from)
			misuse(b, &proved, &from)
			if reply := b.exchange(proved, from); reply.kind != kindChallenge || len(b.byPeer) != 0 {
				t.Errorf("got kind %d and %d sessions", reply.kind, len(b.byPeer))
			}
		})
	}
}

func TestARepeatedRequestIsAcceptedAgainButOpensOneLink(t *testing.T) {
	b := newBench(t)
	proved := b.prove(1, alice)
	b.join(t, proved, alice)
	if reply := b.exchange(proved, alice); reply.kind != kindAccept || b.roster.Accept() != nil {
		t.Errorf("got kind %d, or a second link", reply.kind)
	}
}

func TestARejoinFromOneAddressSeesNothingOld(t *testing.T) {
	b := newBench(t)
	oldRequest := b.prove(1, alice)
	old := b.join(t, oldRequest, alice)
	fresh := b.join(t, b.prove(2, alice), alice)

	for _, late := range []frame{{kindData, 1, []byte("old")}, {kindGoodbye, 1, nil}, oldRequest} {
		b.exchange(late, alice)
	}
	b.exchange(frame{kindData, 2, []byte("not alice")}, bob)
	b.exchange(frame{kindData, 2, []byte("new")}, alice)

	if packet, err := fresh.Receive(); string(packet) != "new" {
		t.Errorf("the new link received %q, %v", packet, err)
	}
	if _, err := old.Receive(); !errors.Is(err, errReplaced) {
		t.Errorf("the old link reports %v", err)
	}
}

func TestALateRequestDoesNotReopenASessionThatIsOver(t *testing.T) {
	b := newBench(t)
	proved := b.prove(1, alice)
	b.join(t, proved, alice)
	b.exchange(frame{kindGoodbye, 1, nil}, alice)
	for ; b.now < 2*cookieLife; b.now += time.Second {
		b.Sweep(b.now)
		if reply := b.exchange(proved, alice); reply.kind == kindAccept {
			t.Fatalf("accepted after %v", b.now)
		}
	}
	if len(b.byPeer) != 0 {
		t.Error("the session is never forgotten")
	}
}

func TestOnlyTheSilentTimeOut(t *testing.T) {
	b := newBench(t)
	silent, talker := b.join(t, b.prove(1, alice), alice), b.join(t, b.prove(2, bob), bob)
	b.now = b.timeout
	b.exchange(frame{kindData, 2, []byte("here")}, bob)
	b.Sweep(b.now + time.Second)
	if _, err := silent.Receive(); !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("the silent link reports %v", err)
	}
	for range 2 {
		if _, err := talker.Receive(); err != nil {
			t.Errorf("the other reports %v", err)
		}
	}
}

func TestASessionMovesOnlyForItsOwnClientAtAProvedAddress(t *testing.T) {
	b := newBench(t)
	opened := b.prove(1, alice)
	opening := cookie(opened.body[len(magic):])
	link := b.join(t, opened, alice)
	expectAt := func(want netip.AddrPort, when string) {
		t.Helper()
		link.Send([]byte("state"))
		if b.repliedTo.Peer != want {
			t.Fatalf("%s, state went to %v", when, b.repliedTo.Peer)
		}
	}

	reply := b.exchange(frame{kindData, 1, []byte("x")}, bob)
	if reply.kind != kindMoved {
		t.Fatalf("data from a new address got kind %d", reply.kind)
	}
	proof := cookie(b.exchange(move(1, opening, cookie{}), bob).body)
	expectAt(alice, "before the new address was proved")
	b.exchange(move(1, proof, proof), bob)
	expectAt(alice, "after a move without the opening cookie")
	b.exchange(move(1, opening, proof), bob)
	expectAt(bob, "after a proved move")

	b.exchange(move(1, opening, opening), alice)
	b.exchange(opened, alice)
	expectAt(bob, "after late datagrams from the old address")
	if b.roster.Accept() != nil {
		t.Error("a late request opened a second link")
	}
}

func TestRepliesLeaveFromTheAddressThatWasAsked(t *testing.T) {
	b := newBench(t)
	route := socket.Route{Peer: alice, Local: alice.Addr()}
	b.Handle(socket.Datagram{Route: route, Data: b.prove(1, alice).appendTo(nil)}, b.now)
	accepted := b.repliedTo
	b.roster.Accept().Send([]byte("state"))
	if accepted != route || b.repliedTo != route {
		t.Errorf("the accept took %v, and the state %v", accepted, b.repliedTo)
	}
}

// FuzzUnprovedDatagram checks that a stranger gets no memory, no more bytes than it sent, and no way into
// another's link.
func FuzzUnprovedDatagram(f *testing.F) {
	f.Add(request(1, cookie{}).appendTo(nil))
	f.Add(request(1, cookie{}).appendTo(nil)[:12])
	for k := range kindMove + 2 {
		f.Add(frame{k, 1, make([]byte, 2*cookieSize)}.appendTo(nil))
		f.Add(frame{k, 1, nil}.appendTo(nil))
		f.Add(frame{k, 1, make([]byte, cookieSize)}.appendTo(nil))
	}
	f.Fuzz(func(t *testing.T, datagram []byte) {
		if parsed, ok := parseFrame(datagram); ok && !bytes.Equal(parsed.appendTo(nil), datagram) {
			t.Errorf("parsed as %+v", parsed)
		}
		b := newBench(t)
		link := b.join(t, b.prove(1, alice), alice)
		b.replies = nil
		b.handle(datagram, bob, b.now)
		if replied := len(bytes.Join(b.replies, nil)); replied > len(datagram) || len(b.byPeer) != 1 {
			t.Errorf("%d bytes in reply, and %d sessions", replied, len(b.byPeer))
		}
		if packet, err := link.Receive(); packet != nil || err != nil {
			t.Errorf("another's link received %q, %v", packet, err)
		}
	})
}
