package main

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/repwright/repwright/engine/capture"
	"github.com/repwright/repwright/engine/rooms"
	"github.com/repwright/repwright/engine/udp"
	"github.com/repwright/repwright/engine/ws"
	"github.com/repwright/repwright/examples/arena/internal/game"
	"github.com/repwright/repwright/examples/arena/internal/match"
	"github.com/repwright/repwright/examples/arena/internal/web"
	"github.com/repwright/repwright/schema"
)

type config struct{ udp, http, save, schema, inspect, capture string }

// A host gives the rooms their sockets.
type host struct {
	config            config
	schema            *schema.Schema
	rooms             *rooms.Host[string]
	inspector         *capture.Inspector // nil unless editors may attach
	web               *http.Server
	ended             chan error // takes the end of the main room
	udpAddr, httpAddr net.Addr
}

// open starts the server. After an error the process exits, so it closes nothing.
func open(c config) (h *host, err error) {
	h = &host{config: c, ended: make(chan error, 1)}
	h.schema, err = game.Load(c.schema)
	if err != nil {
		return nil, err
	}
	page, pageErr := web.Handler(h.schema)
	datagrams, udpErr := udp.Listen(c.udp, udp.Options{})
	socket, tcpErr := net.Listen("tcp", c.http)
	h.rooms, err = rooms.NewHost(rooms.Options[string]{Run: h.play, Login: match.Login, MaxPlayers: 32, MaxRooms: 64, Grace: 15 * time.Second})
	if err == nil && c.inspect != "" {
		h.inspector, err = capture.InspectRooms(c.inspect, capture.InspectOptions{Logger: slog.Default()})
	}
	if err := errors.Join(pageErr, udpErr, tcpErr, err); err != nil {
		return nil, err
	}
	browsers, mux := ws.NewListener(ws.Options{}), http.NewServeMux()
	h.rooms.Listen(datagrams)
	h.rooms.Listen(browsers)
	mux.Handle("GET /", page)
	mux.Handle("GET /play", browsers)
	mux.HandleFunc("GET /healthz", h.rooms.ServeHealth)
	mux.HandleFunc("GET /readyz", h.rooms.ServeReady)
	h.web, h.udpAddr, h.httpAddr = &http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second}, datagrams.Addr(), socket.Addr()
	go func() { slog.Info("the web server has ended", "cause", h.web.Serve(socket)) }()
	return h, h.rooms.Open(context.Background(), match.MainRoom)
}

// run plays until ctx ends or the main room fails. Then it saves the world, delivers what is owed, and says goodbye.
func (h *host) run(ctx context.Context) (err error) {
	select {
	case err = <-h.ended:
	case <-ctx.Done():
	}
	leaving, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
	defer cancel()
	err = errors.Join(err, h.rooms.Shutdown(leaving), h.web.Close())
	if len(h.ended) > 0 {
		err = errors.Join(err, <-h.ended)
	}
	if h.inspector != nil {
		err = errors.Join(err, h.inspector.Close())
	}
	return err
}
