package quiclink

import (
	"crypto/tls"
	"encoding/binary"
	"math/rand/v2"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	quicgo "github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/testutils/simnet"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/transport"
)

const (
	latency = 50 * time.Millisecond // each way
	tick    = time.Second / 30
)

// A path is a connection on a virtual clock, with no socket.
type path struct {
	client, server transport.Dialed
	router         simnet.PerfectRouter
	lossPercent    [2]atomic.Int64 // down and up

	mu     sync.Mutex
	random *rand.Rand
}

var (
	serverAddr = &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 1}
	clientAddr = &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 2}
)

func (p *path) AddNode(addr net.Addr, node simnet.PacketReceiver) { p.router.AddNode(addr, node) }

func (p *path) SendPacket(packet simnet.Packet) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	loss := &p.lossPercent[packet.From.(*net.UDPAddr).Port-1]
	if p.random.Int64N(100) < loss.Load() {
		return nil
	}
	return p.router.SendPacket(packet)
}

func newPath(t *testing.T) *path {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	p := &path{random: rand.New(rand.NewPCG(1, 1))}
	network := &simnet.Simnet{Router: p}
	settings := simnet.NodeBiDiLinkSettings{Latency: latency}
	near := &quicgo.Transport{Conn: network.NewEndpoint(clientAddr, settings)}
	far := &quicgo.Transport{Conn: network.NewEndpoint(serverAddr, settings)}
	cert, err := SelfSigned(time.Hour, nil)
	must(err)
	secure := WithProtocols(&tls.Config{Certificates: []tls.Certificate{cert}, InsecureSkipVerify: true}, "test")
	listener, err := far.Listen(secure, Config(0, SmallPayload))
	must(err)
	dialed, err := near.Dial(t.Context(), serverAddr, secure, Config(0, SmallPayload))
	must(err)
	accepted, err := listener.Accept(t.Context())
	must(err)
	p.client = NewCarrier(dialed, Bare{dialed}, Tagged).Start()
	p.server = NewCarrier(accepted, Bare{accepted}, Tagged).Start()
	t.Cleanup(func() {
		near.Close()
		far.Close()
		network.Close()
	})
	return p
}

// play sends two full packets each way on every tick, and returns the ages of those that the client read.
func (p *path) play(span time.Duration) (ages []time.Duration, serverRead int) {
	for range span / tick {
		packet := make([]byte, engine.MaxPacket)
		binary.BigEndian.PutUint64(packet, uint64(time.Now().UnixNano()))
		for range 2 {
			p.server.Send(packet)
			p.client.Send(packet)
		}
		time.Sleep(tick)
		for got, _ := p.client.Receive(); got != nil; got, _ = p.client.Receive() {
			ages = append(ages, time.Since(time.Unix(0, int64(binary.BigEndian.Uint64(got)))))
		}
		for got, _ := p.server.Receive(); got != nil; got, _ = p.server.Receive() {
			serverRead++
		}
	}
	return ages, serverRead
}

func TestPacketsFlowWithinASecondOfAnOutagesEnd(t *testing.T) {
	for _, cut := range [][2]int64{{100, 100}, {100, 0}, {0, 100}} {
		for outage := 3 * time.Second; outage < 10*time.Second; outage += 2 * time.Second {
			synctest.Test(t, func(t *testing.T) {
				p := newPath(t)
				p.play(time.Second)
				for way, percent := range cut {
					p.lossPercent[way].Store(percent)
				}
				p.play(outage)
				for way := range cut {
					p.lossPercent[way].Store(0)
				}
				ages, serverRead := p.play(time.Second)
				if len(ages) == 0 || serverRead == 0 {
					t.Errorf("after %v at %v%% loss, %d packets came down and %d up", outage, cut, len(ages), serverRead)
				}
			})
		}
	}
}

func TestStateDoesNotGrowStaleBehindTheCongestionWindow(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPath(t)
		p.lossPercent[0].Store(10)
		p.lossPercent[1].Store(10)
		ages, _ := p.play(30 * time.Second)
		slices.Sort(ages)
		p95 := ages[len(ages)*95/100]
		t.Logf("%d packets, median %v, p95 %v", len(ages), ages[len(ages)/2], p95)
		if p95 > 400*time.Millisecond {
			t.Errorf("at the 95th percentile, state was %v old", p95)
		}
	})
}
