package main

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"net"
	"net/http"
	"time"

	"github.com/repwright/repwright/engine/udp"
	"github.com/repwright/repwright/engine/ws"
	"github.com/repwright/repwright/examples/arena/internal/game"
	"github.com/repwright/repwright/examples/arena/internal/match"
	"github.com/repwright/repwright/examples/arena/internal/web"
	"github.com/repwright/repwright/schema"
)

const saveEvery = 30 * time.Second

type config struct{ udp, http, save, schema, inspect, capture string }

// A host gives a match its sockets and its clock.
type host struct {
	match             *match.Match
	web               *http.Server
	webEnded          chan error
	stopWatching      func() error
	udpAddr, httpAddr net.Addr
}

func open(c config) (*host, error) {
	s, err := game.Load(c.schema)
	if err != nil {
		return nil, err
	}
	page, err := web.Handler(s)
	if err != nil {
		return nil, err
	}
	m, err := newMatch(s, c.save)
	if err != nil {
		return nil, err
	}
	datagrams, err := udp.Listen(c.udp, udp.Options{})
	if err != nil {
		return nil, err
	}
	socket, err := net.Listen("tcp", c.http)
	if err != nil {
		datagrams.Close()
		return nil, err
	}
	stopWatching, err := watch(m.Server, c)
	if err != nil {
		return nil, errors.Join(err, datagrams.Close(), socket.Close())
	}
	browsers := ws.NewListener(ws.Options{})
	m.Server.Listen(datagrams)
	m.Server.Listen(browsers)

	h := &host{
		match:        m,
		web:          &http.Server{Handler: routes(page, browsers), ReadHeaderTimeout: 10 * time.Second},
		webEnded:     make(chan error, 1),
		stopWatching: stopWatching,
		udpAddr:      datagrams.Addr(),
		httpAddr:     socket.Addr(),
	}
	go func() { h.webEnded <- h.web.Serve(socket) }()
	return h, nil
}

func newMatch(s *schema.Schema, saveFile string) (*match.Match, error) {
	m, err := match.New(s, match.Options{SaveFile: saveFile, Seed: rand.Uint64(), Logger: slog.Default()})
	if err != nil {
		return nil, err
	}
	return m, m.Save() // a file that cannot be written is better found now than after an evening's play
}

func routes(page http.Handler, browsers *ws.Listener) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /", page)
	mux.Handle("GET /play", browsers)
	return mux
}

// run plays until ctx ends, then saves the world and says goodbye.
func (h *host) run(ctx context.Context) (err error) {
	defer func() { err = errors.Join(err, h.stopWatching(), h.match.Close(), h.web.Close()) }()
	ticks, saves := time.Tick(game.TickTime), time.Tick(saveEvery)
	for {
		select {
		case now := <-ticks:
			h.match.Tick(now)
		case <-saves:
			if err := h.match.Save(); err != nil {
				slog.Error("the world was not saved", "error", err)
			}
		case err := <-h.webEnded:
			return err
		case <-ctx.Done():
			return nil
		}
	}
}
