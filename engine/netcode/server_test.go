package netcode

import (
	"bytes"
	"errors"
	"math"
	"math/rand/v2"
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
	here  = netip.MustParseAddrPort("127.0.0.1:1000")
	alice = netip.MustParseAddrPort("127.0.0.1:1001")
	bob   = netip.MustParseAddrPort("127.0.0.1:1002")
)

type bench struct {
	*server
	t      testing.TB
	issuer Issuer
	now    hub.Moment
	sent   [][]byte // everything, in order
}

func newBench(t testing.TB, maxClients int) *bench {
	b := &bench{t: t, issuer: Issuer{Key: NewKey(), ProtocolID: 7, Servers: []netip.AddrPort{here}}}
	b.restart(maxClients)
	return b
}

func (b *bench) restart(maxClients int) {
	roster := hub.NewRoster(maxClients, func(datagrams []socket.Datagram) {
		for _, d := range datagrams {
			b.sent = append(b.sent, bytes.Clone(d.Data))
		}
	})
	b.server = newServer(roster, b.issuer.Key, b.issuer.ProtocolID, here, nil)
	b.wallClock = func() time.Time { return time.Now().Add(b.now) }
}

// exchange returns the server's answer to a datagram, or nil. No answer may be longer than the datagram.
func (b *bench) exchange(datagram []byte, from netip.AddrPort) []byte {
	before := len(b.sent)
	b.Handle(socket.Datagram{Route: socket.Route{Peer: from}, Data: bytes.Clone(datagram)}, b.now)
	answer := bytes.Join(b.sent[before:], nil)
	if len(answer) > len(datagram) {
		b.t.Errorf("%d bytes were answered with %d", len(datagram), len(answer))
	}
	if len(answer) == 0 {
		return nil
	}
	return answer
}

// A player is a client with no socket.
type player struct {
	*client
	last []byte
}

func (b *bench) player(issuer Issuer) *player {
	raw, err := issuer.Issue([]byte("a name"))
	if err != nil {
		b.t.Fatal(err)
	}
	token, err := parseToken(raw)
	if err != nil {
		b.t.Fatal(err)
	}
	p := &player{client: newClient(&token)}
	p.in.cipher = newPacketCipher(token.toClient, token.ProtocolID)
	p.out.send = func(datagram []byte) { p.last = bytes.Clone(datagram) }
	return p
}

func (p *player) seal(k kind, body []byte) []byte {
	p.out.write(k, body)
	return p.last
}

// read returns kindRequest for what it cannot open.
func (p *player) read(datagram []byte) (kind, []byte) {
	packet, ok := parseSealed(bytes.Clone(datagram))
	if !ok {
		return kindRequest, nil
	}
	body, ok := p.in.open(packet)
	if !ok {
		return kindRequest, nil
	}
	return packet.kind, body
}

// respond returns the player's response to the challenge that its request gets.
func (b *bench) respond(p *player, from netip.AddrPort) []byte {
	b.t.Helper()
	k, challenge := p.read(b.exchange(p.token.request(), from))
	if k != kindChallenge {
		b.t.Fatalf("a request got kind %d", k)
	}
	return p.seal(kindResponse, challenge)
}

func (b *bench) join(p *player, from netip.AddrPort) engine.Link {
	b.t.Helper()
	k, _ := p.read(b.exchange(b.respond(p, from), from))
	link := b.roster.Accept()
	if k != kindKeepAlive || link == nil {
		b.t.Fatalf("a response got kind %d and link %v", k, link)
	}
	return link
}

func TestABadTokenGetsNoAnswerAndNoMemory(t *testing.T) {
	for name, spoil := range map[string]func(*bench, *Issuer){
		"expired":          func(b *bench, _ *Issuer) { b.now = time.Minute },
		"another key":      func(_ *bench, i *Issuer) { i.Key = NewKey() },
		"another protocol": func(_ *bench, i *Issuer) { i.ProtocolID++ },
		"another server":   func(_ *bench, i *Issuer) { i.Servers = []netip.AddrPort{bob} },
		"not the public":   func(b *bench, _ *Issuer) { b.public = []netip.AddrPort{bob} },
	} {
		b := newBench(t, 0)
		issuer := b.issuer
		spoil(b, &issuer)
		if b.exchange(b.player(issuer).token.request(), alice) != nil || len(b.uses)+len(b.pending) > 0 {
			t.Errorf("%s: it was answered or remembered", name)
		}
	}
}

// damaged returns a datagram cut to each shorter length, and with each byte altered.
func damaged(datagram []byte) (all [][]byte) {
	for i := range datagram {
		altered := bytes.Clone(datagram)
		altered[i] ^= 1
		all = append(all, datagram[:i], altered)
	}
	return append(all, append(bytes.Clone(datagram), 0))
}

func TestTruncatedAndAlteredPacketsAreIgnoredAtEveryStep(t *testing.T) {
	b := newBench(t, 0)
	p := b.player(b.issuer)
	expectIgnored := func(step string, datagram []byte) {
		for _, bad := range damaged(datagram) {
			if b.exchange(bad, alice) != nil {
				t.Fatalf("a damaged %s was answered", step)
			}
		}
	}
	expectIgnored("request", p.token.request())
	expectIgnored("response", b.respond(p, alice))
	expectIgnored("challenge token", p.seal(kindResponse, make([]byte, challengeBodySize)))
	link := b.join(p, alice)
	payload := p.seal(kindPayload, []byte("input"))
	expectIgnored("payload", payload)
	expectIgnored("disconnect", p.seal(kindDisconnect, nil))
	b.exchange(payload, bob)
	expectPackets(t, link)
	b.exchange(payload, alice)
	b.exchange(payload, alice)
	expectPackets(t, link, "input")
}

func expectPackets(t *testing.T, link engine.Link, packets ...string) {
	t.Helper()
	for _, want := range append(packets, "") {
		if got, err := link.Receive(); string(got) != want || err != nil {
			t.Fatalf("received %q, %v; want %q", got, err, want)
		}
	}
}

func TestATokenOpensOneSession(t *testing.T) {
	b := newBench(t, 0)
	p := b.player(b.issuer)
	response := b.respond(p, alice)
	if b.exchange(p.token.request(), bob) != nil || b.exchange(response, bob) != nil {
		t.Error("a token in use was answered at another address")
	}
	b.join(p, alice).Close()
	for ; b.now < time.Minute; b.now += time.Second {
		b.Sweep(b.now)
		if b.exchange(p.token.request(), alice) != nil || b.exchange(response, alice) != nil {
			t.Fatalf("a spent token was answered after %v", b.now)
		}
	}
	if len(b.uses)+len(b.pending)+len(b.byPeer)+len(b.byClientID) > 0 {
		t.Error("the session is never forgotten")
	}
	b.now = 0
	b.join(b.player(b.issuer), alice)
}

func TestAChallengeIsGoodOnlyForItsOwnToken(t *testing.T) {
	b := newBench(t, 0)
	honest, other := b.player(b.issuer), b.player(b.issuer)
	_, challenge := honest.read(b.exchange(honest.token.request(), alice))
	b.exchange(other.token.request(), bob) // from an address at which it cannot read the answer
	if b.exchange(other.seal(kindResponse, challenge), bob) != nil {
		t.Error("one token's challenge proved another's address")
	}
}

// The server is full at first, and restarts, so that every kind of packet is sealed under the one key.
func TestNoKeyAndNonceRepeat(t *testing.T) {
	b := newBench(t, 1)
	first, p := b.join(b.player(b.issuer), bob), b.player(b.issuer)
	b.sent = nil
	b.exchange(p.token.request(), alice)
	b.restart(1)
	b.respond(p, alice)
	b.restart(1)
	b.respond(p, alice)
	link := b.join(p, alice)
	for ; b.now < 10*time.Second; b.now += time.Second {
		link.Send([]byte("state"))
		b.Sweep(b.now)
		b.Sweep(b.now + time.Second/2)
	}
	link.Close()
	kinds, nonces := map[kind]bool{}, map[uint64]bool{}
	for _, datagram := range b.sent {
		packet, _ := parseSealed(datagram)
		_, ours := p.in.cipher.open(packet)
		if !ours || nonces[packet.sequence] || packet.kind.inSession() == (packet.sequence >= 1<<63) {
			t.Errorf("kind %d has sequence %d; under the token's key: %v", packet.kind, packet.sequence, ours)
		}
		kinds[packet.kind], nonces[packet.sequence] = true, true
	}
	if len(kinds) != 5 {
		t.Errorf("only the kinds %v were sent", kinds)
	}
	first.Close()
}

func TestKeepAlivesHoldAQuietSessionAndSilenceEndsIt(t *testing.T) {
	b := newBench(t, 0)
	talker := b.player(b.issuer)
	talking, silent := b.join(talker, alice), b.join(b.player(b.issuer), bob)
	for ; b.now < 20*time.Second; b.now += time.Second {
		b.exchange(talker.seal(kindKeepAlive, make([]byte, keepAliveSize)), alice)
		b.Sweep(b.now)
	}
	expectPackets(t, talking)
	if k, _ := talker.read(b.sent[len(b.sent)-1]); k != kindKeepAlive {
		t.Errorf("the quiet server last sent kind %d", k)
	}
	if _, err := silent.Receive(); !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("the silent link reports %v", err)
	}
}

func TestTheReplayWindowAgreesWithASet(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, start := range []uint64{1000, math.MaxUint64 - 20_000} {
		var o opener
		seen, newest := map[uint64]bool{}, start
		o.remember(start)
		seen[start] = true
		for range 5000 {
			sequence := newest - 600 + min(random.Uint64N(610+400*random.Uint64N(2)), 600+(math.MaxUint64-newest))
			want := seen[sequence] || sequence < newest && newest-sequence >= replayWindow
			if o.replayed(sequence) != want {
				t.Fatalf("with %d the newest, replayed(%d) is %v", newest, sequence, !want)
			}
			if !want {
				o.remember(sequence)
				seen[sequence], newest = true, max(newest, sequence)
			}
		}
	}
}

func TestSteadyTrafficAllocatesNothing(t *testing.T) {
	b := newBench(t, 0)
	b.roster = hub.NewRoster(0, func([]socket.Datagram) {})
	p := b.player(b.issuer)
	b.exchange(p.token.request(), alice)
	b.exchange(p.seal(kindResponse, b.challenge(&b.pending[alice].private)), alice)
	link, packet := b.roster.Accept(), make([]byte, 100)
	p.out.send = func(datagram []byte) { b.Handle(socket.Datagram{Route: socket.Route{Peer: alice}, Data: datagram}, 0) }
	round := func() {
		p.out.write(kindPayload, packet)
		got, _ := link.Receive()
		if got == nil {
			t.Fatal("the packet was lost")
		}
		link.Send(got)
	}
	round()
	if allocs := testing.AllocsPerRun(100, round); allocs != 0 {
		t.Errorf("%v allocations a packet", allocs)
	}
}

// FuzzDatagram checks that what is not sealed under a token's key gets no answer, no memory and no way into a link.
func FuzzDatagram(f *testing.F) {
	seeds := newBench(f, 0)
	stranger := seeds.player(seeds.issuer)
	f.Add(stranger.token.request())
	for k, size := range []int{0, 0, challengeBodySize, challengeBodySize, keepAliveSize, 20, 0, 0} {
		f.Add(stranger.seal(kind(k), make([]byte, size)))
	}
	b := newBench(f, 0) // one for all inputs, since none may change it
	link := b.join(b.player(b.issuer), alice)
	b.respond(b.player(b.issuer), bob)
	f.Fuzz(func(t *testing.T, datagram []byte) {
		b.t = t
		for _, from := range []netip.AddrPort{alice, bob, here} {
			if b.exchange(datagram, from) != nil || len(b.uses) != 2 || len(b.pending) != 1 {
				t.Errorf("from %v it was answered or remembered", from)
			}
		}
		expectPackets(t, link)
	})
}

// FuzzToken reads the bytes as both parts of a token. What it accepts must survive being written again.
func FuzzToken(f *testing.F) {
	ipv6 := netip.MustParseAddrPort("[::1]:1000")
	raw, _ := Issuer{Key: NewKey(), Servers: []netip.AddrPort{here, ipv6}}.Issue(nil)
	f.Add(raw)
	f.Add((&private{grant: grant{servers: []netip.AddrPort{here, ipv6}}}).plaintext())
	f.Fuzz(func(t *testing.T, data []byte) {
		_, _ = parseToken(data)
		p, err := readPrivate(append(data, make([]byte, privateSize)...)[:privateSize-tagSize])
		if err != nil {
			return
		}
		again, err := readPrivate(p.plaintext())
		if err != nil || !bytes.Equal(again.plaintext(), p.plaintext()) {
			t.Errorf("%+v became %+v, %v", p, again, err)
		}
	})
}
