package main

import (
	"context"
	"errors"
	"path/filepath"
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/examples/arena/internal/game"
	"github.com/repwright/repwright/examples/arena/internal/player"
	"github.com/repwright/repwright/schema"
)

func builtIn(t *testing.T) *schema.Schema {
	s, err := game.Schema()
	check(t, err)
	return s
}

// start runs a server on free ports until stop is called or the test ends.
func start(t *testing.T) (h *host, stop func()) {
	const anyPort = "127.0.0.1:0"
	h, err := open(config{udp: anyPort, http: anyPort, save: filepath.Join(t.TempDir(), "arena.save"), schema: "../arena.schema.yaml"})
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() { ended <- h.run(ctx) }()
	t.Cleanup(func() {
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
	return h, stop
}

func TestUDPAndWebSocketPlayersShareAMatchAndHearItsEnd(t *testing.T) {
	h, stop := start(t)
	var players []*player.Player
	for name, addr := range map[string]string{"ada": h.udpAddr.String(), "bob": "ws://" + h.httpAddr.String() + "/play"} {
		p, err := player.Dial(t.Context(), builtIn(t), addr, "", name)
		if err != nil {
			t.Fatal(err)
		}
		defer p.Close()
		players = append(players, p)
	}
	until := func(what string, holds func(*player.Player, error) bool) {
		for deadline := time.Now().Add(20 * time.Second); time.Now().Before(deadline); time.Sleep(game.TickTime) {
			all := true
			for _, p := range players {
				all = holds(p, p.Update(time.Now(), game.Input{})) && all
			}
			if all {
				return
			}
		}
		t.Fatalf("gave up waiting until %s", what)
	}
	until("each sees the other", func(p *player.Player, _ error) bool {
		return p.Scene().Playing && len(p.Scene().Others) == 1
	})
	elsewhere, err := player.Dial(t.Context(), builtIn(t), h.udpAddr.String(), "side", "cy")
	check(t, err)
	defer elsewhere.Close()
	players = append(players, elsewhere)
	until("a player of another room sees only itself", func(p *player.Player, _ error) bool {
		return p != elsewhere || p.Scene().Playing && len(p.Scene().Scores) == 1
	})
	stop()
	until("each has a clean goodbye", func(_ *player.Player, err error) bool {
		end, ok := errors.AsType[*engine.DisconnectError](err)
		return ok && end.Reason == engine.ReasonClosed
	})
}
