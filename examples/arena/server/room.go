package main

import (
	"errors"
	"log/slog"
	"math/rand/v2"
	"os"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/capture"
	"github.com/repwright/repwright/engine/rooms"
	"github.com/repwright/repwright/examples/arena/internal/game"
	"github.com/repwright/repwright/examples/arena/internal/match"
)

const saveEvery = 30 * game.TickRate

// play runs one room, on its own goroutine. Only the main room is saved and captured, and the server ends with it.
func (h *host) play(room *rooms.Room[string]) (err error) {
	options, capturePath := match.Options{Seed: rand.Uint64(), Logger: slog.With("room", room.Name())}, ""
	if room.Name() == match.MainRoom {
		options.SaveFile, capturePath = h.config.save, h.config.capture
		defer func() { h.ended <- err }()
	}
	m, err := match.New(room, h.schema, options)
	if err == nil {
		err = m.Save() // a file that cannot be written is better found now than after an evening's play
	}
	if err != nil {
		return err
	}
	if h.inspector != nil {
		defer h.inspector.Add(room.Name(), m.Server)()
	}
	stopCapture, err := captureTo(m.Server, capturePath)
	if err != nil {
		return err
	}
	for range room.Ticks() {
		m.Step()
		if m.Server.NextTick()%saveEvery != 0 && !m.Empty() { // an empty room ticks no more
			continue
		}
		if err := m.Save(); err != nil {
			slog.Error("the world was not saved", "error", err)
		}
	}
	return errors.Join(stopCapture(), m.Save())
}

// captureTo captures a server to a file, unless the path is empty.
func captureTo(server *engine.Server, path string) (stop func() error, err error) {
	if path == "" {
		return func() error { return nil }, nil
	}
	file, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	running := capture.Start(server, file, capture.Options{})
	return func() error { return errors.Join(running.Stop(), file.Close()) }, nil
}
