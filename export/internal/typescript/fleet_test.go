package typescript_test

import (
	"context"
	"crypto/sha256"
	"crypto/tls"
	"encoding/hex"
	"errors"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/rooms"
	"github.com/repwright/repwright/engine/webtransport"
	"github.com/repwright/repwright/engine/ws"
	"github.com/repwright/repwright/schema"
)

// echoDesign is a game in which each player has a Seat, which counts its pings and answers each.
const echoDesign = `{format: 1, classes: {Seat: {fields: {pings: {type: int, range: [0, 999]}}, calls: {
	Ping: {to: server, reliable: true, args: {data: {type: bytes, max: 3000}}},
	Pong: {to: client, reliable: true, args: {data: {type: bytes, max: 3000}}}}}}}`

type seat struct{ Pings int }

func runEchoRoom(s *schema.Schema, room *rooms.Room[string]) error {
	var seats *engine.Class[seat]
	server := must(room.NewServer(s, engine.ServerOptions{
		OnConnect: func(c *engine.Conn) { seats.Spawn(seat{}, engine.OwnedBy(c)) },
	}))
	seats = must(engine.Bind[seat](server, "Seat"))
	check(seats.Handle("Ping", func(c engine.Call[seat], data []byte) {
		c.Edit().Pings++
		check(c.Entity.Call("Pong", data))
	}))
	for range room.Ticks() {
	}
	return nil
}

// machine is one server of a fleet. It takes WebSocket and WebTransport, and can cut the links that it has.
type machine struct {
	*rooms.Host[string]
	webSocket, webTransport string // host and port
	certificateHash         string
	cuts                    atomic.Int64
}

func startMachine(t *testing.T, s *schema.Schema, directory rooms.Directory, grace time.Duration) *machine {
	certificate, origins := must(webtransport.SelfSigned()), []string{"127.0.0.1:*"}
	datagrams := must(webtransport.Listen("127.0.0.1:0", webtransport.Options{
		TLS: &tls.Config{Certificates: []tls.Certificate{certificate}}, Origins: origins,
	}))
	sockets := ws.NewListener(ws.Options{Origins: origins})
	web := httptest.NewServer(sockets)
	hash := sha256.Sum256(certificate.Certificate[0])
	m := &machine{
		webSocket: web.Listener.Addr().String(), webTransport: datagrams.Addr().String(), certificateHash: hex.EncodeToString(hash[:]),
	}
	m.Host = must(rooms.NewHost(rooms.Options[string]{
		Run: func(room *rooms.Room[string]) error { return runEchoRoom(s, room) },
		Login: func(_ context.Context, r rooms.Request) (a rooms.Admission[string], err error) {
			if string(r.Token) != "sésame" {
				return a, errors.New("wrong word")
			}
			return a, nil
		},
		Directory: directory, PublicAddr: m.webSocket, Grace: grace, LoginTimeout: time.Minute,
	}))
	m.Listen(cuttable{sockets, &m.cuts})
	m.Listen(cuttable{datagrams, &m.cuts})
	t.Cleanup(func() {
		m.stop()
		web.Close()
	})
	return m
}

// cut makes every link that is open lose all packets from now on.
func (m *machine) cut() { m.cuts.Add(1) }

func (m *machine) stop() {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	_ = m.Shutdown(ctx) // a client behind a cut link may be owed something
}

type cuttable struct {
	engine.Listener
	cuts *atomic.Int64
}

func (l cuttable) Accept() engine.Link {
	link := l.Listener.Accept()
	if link == nil {
		return nil
	}
	return cuttableLink{link, l.cuts, l.cuts.Load()}
}

type cuttableLink struct {
	engine.Link
	cuts       *atomic.Int64
	cutsBefore int64
}

func (l cuttableLink) Send(packet []byte) {
	if l.cuts.Load() == l.cutsBefore {
		l.Link.Send(packet)
	}
}

func (l cuttableLink) Receive() ([]byte, error) {
	if l.cuts.Load() != l.cutsBefore {
		return nil, nil
	}
	return l.Link.Receive()
}
