package main

import (
	"bytes"
	"fmt"
	"math"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/capture"
	"github.com/repwright/repwright/engine/udp"
	"github.com/repwright/repwright/examples/arena/internal/bot"
	"github.com/repwright/repwright/examples/arena/internal/game"
	"github.com/repwright/repwright/examples/arena/internal/match"
	"github.com/repwright/repwright/examples/arena/internal/player"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/preview"
	"github.com/repwright/repwright/schema"
)

// lockstep is a socket's link that waits for all that its peer has sent. So a match over real sockets goes the same
// way each time, however busy the machine is.
type lockstep struct {
	engine.Link
	t              *testing.T
	peer           *lockstep
	sent, received int
}

func (l *lockstep) RemoteAddr() net.Addr { return l.Link.(engine.NetworkLink).RemoteAddr() }

func (l *lockstep) Send(packet []byte) {
	l.sent++
	l.Link.Send(packet)
}

func (l *lockstep) Receive() (packet []byte, err error) {
	if l.received < l.peer.sent {
		l.received++
		await(l.t, "a packet arrives", func() bool {
			packet, err = l.Link.Receive()
			return packet != nil || err != nil
		})
	}
	return packet, err
}

func await(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(20 * time.Microsecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// botRoom names its players by their order.
type botRoom struct{}

func (botRoom) NewServer(s *schema.Schema, o engine.ServerOptions) (*engine.Server, error) {
	return engine.NewServer(s, o)
}

func (botRoom) Player(conn *engine.Conn) string { return fmt.Sprint("bot", conn.ID()) }

// botMatch is six bots on UDP, on a virtual clock.
type botMatch struct {
	*match.Match
	t       *testing.T
	now     time.Time
	players []*player.Player
	bots    []*bot.Bot
	sent    []int64 // bytes to all clients, before each tick
}

func newBotMatch(t *testing.T, s *schema.Schema, beforeAnyoneJoins func(*engine.Server)) *botMatch {
	m, err := match.New(botRoom{}, s, match.Options{Seed: 7})
	check(t, err)
	beforeAnyoneJoins(m.Server)
	listener, err := udp.Listen("127.0.0.1:0", udp.Options{Timeout: patience})
	check(t, err)
	t.Cleanup(func() { listener.Close() })
	b := &botMatch{Match: m, t: t, now: time.Unix(0, 0), sent: []int64{0}}
	for i := range uint64(6) {
		near, far := &lockstep{t: t}, &lockstep{t: t}
		near.peer, far.peer = far, near
		near.Link, err = udp.Dial(t.Context(), listener.Addr().String(), udp.Options{Timeout: patience})
		check(t, err)
		t.Cleanup(func() { near.Close() })
		await(t, "the server has the link", func() bool {
			far.Link = listener.Accept()
			return far.Link != nil
		})
		m.Server.Attach(far)
		p, err := player.New(s, near, engine.ClientOptions{})
		check(t, err)
		b.players, b.bots = append(b.players, p), append(b.bots, bot.New(i))
	}
	return b
}

func (b *botMatch) play(length time.Duration) {
	for range length / game.TickTime {
		b.now = b.now.Add(game.TickTime)
		for i, p := range b.players {
			check(b.t, p.Update(b.now, b.bots[i].Think(p.Scene())))
		}
		b.Server.Receive(b.now)
		b.Step()
		b.Server.Tick(b.now)
		b.sent = append(b.sent, b.Server.Stats().BytesSent)
	}
}

func bytesDown(result *preview.SimResult) (sum int64) {
	for _, client := range result.Clients {
		sum += client.BytesDown
	}
	return sum
}

func TestATunedServerSendsWhatItsCapturePredicted(t *testing.T) {
	const warmUp, attached = 10 * time.Second, 30 * time.Second
	design, err := os.ReadFile("../arena.yaml")
	check(t, err)
	shipped, err := schema.Parse("arena.yaml", design)
	check(t, err)

	// Play, attach in mid-game as the editor does, and save.
	first := newBotMatch(t, shipped, func(*engine.Server) {})
	first.play(warmUp)
	inspector, err := capture.Inspect(first.Server, "127.0.0.1:0", capture.InspectOptions{})
	check(t, err)
	stream, err := capture.Attach(t.Context(), inspector.Addr().String(), capture.AttachOptions{})
	check(t, err)
	var file bytes.Buffer
	begun, saved := make(chan struct{}, 1), make(chan error)
	go func() {
		saved <- stream.Save(t.Context(), &file, capture.SaveOptions{Continue: func(length time.Duration) bool {
			if length > 0 && len(begun) == 0 {
				begun <- struct{}{}
			}
			return true
		}})
	}()
	await(t, "the stream begins", func() bool {
		first.play(game.TickTime)
		time.Sleep(time.Millisecond)
		return len(begun) > 0
	})
	first.play(attached)
	check(t, inspector.Close())
	check(t, <-saved)
	playtest := loopback.Options{Play: filepath.Join(t.TempDir(), "playtest.capture")}
	check(t, os.WriteFile(playtest.Play, file.Bytes(), 0o600))

	// Tune on it, and run a real server on the result.
	tuning, err := preview.Tune(t.Context(), "arena.yaml", design, preview.TuneOptions{Options: playtest})
	check(t, err)
	tuned, err := schema.Parse("tuned.yaml", tuning.Source)
	check(t, err)
	second := newBotMatch(t, tuned, func(*engine.Server) {})
	second.play(time.Duration(len(first.sent)-1) * game.TickTime)

	var real [2]int64
	for i, s := range []*schema.Schema{shipped, tuned} {
		result, err := preview.Simulate(t.Context(), s, preview.SimOptions{Options: playtest})
		check(t, err)
		sent, start := []*botMatch{first, second}[i].sent, result.Capture.StartTick
		real[i] = sent[start+result.Ticks] - sent[start]
		off := float64(bytesDown(result))/float64(real[i]) - 1
		t.Logf("predicted %d bytes in %d ticks, and the server sent %d: %+.2f%%", bytesDown(result), result.Ticks, real[i], 100*off)
		if math.Abs(off) > 0.02 || result.Capture.Exact || result.Clients[0].Name != "bot1" {
			t.Errorf("the prediction is %+.2f%% off, for %s. %s", 100*off, result.Clients[0].Name, result.Capture.Summary)
		}
	}
	if real[1] > real[0]*9/10 {
		t.Errorf("tuning took %d bytes to %d, which is too little to test a prediction", real[0], real[1])
	}
}

func TestAMatchThatIsCapturedFromItsStartReplaysExactly(t *testing.T) {
	s, path := builtIn(t), filepath.Join(t.TempDir(), "match.capture")
	var stop func() error
	m := newBotMatch(t, s, func(server *engine.Server) {
		var err error
		stop, err = captureTo(server, path)
		check(t, err)
	})
	m.play(10 * time.Second)
	check(t, stop())

	result, err := preview.Simulate(t.Context(), s, preview.SimOptions{Options: loopback.Options{Play: path}})
	check(t, err)
	if sent := m.Server.Stats().BytesSent; !result.Capture.Exact || bytesDown(result) != sent {
		t.Errorf("%d bytes, and the server sent %d. %s", bytesDown(result), sent, result.Capture.Summary)
	}
}
