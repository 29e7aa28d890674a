package cli_test

import (
	"bytes"
	"context"
	"os"
	"strings"
	"testing"
)

func TestEachRoomOfServeIsAWorldOfItsOwn(t *testing.T) {
	design := tempFile(t, "design.yaml", []byte(servedDesign))
	for transport, wire := range map[string]string{"udp": "1", "netcode": "2", "quic": "2", "webtransport": "1", "ws": "2"} {
		t.Run(transport, func(t *testing.T) {
			t.Parallel()
			addr, wait := startServe(t.Context(), t, design, "--transport", transport, "--wait", "1", "--room", "red", "--room", "blue")
			connect := func(args ...string) commandAnswer {
				return askJSON(t, append([]string{"connect", design, addr, "--transport", transport, "--wire", wire}, args...)...)
			}
			if got := connect("--room", "green"); got.status != 1 || !strings.Contains(got.Error, `no room "green"`) {
				t.Errorf("another room gave %+v", got)
			}
			if got := connect(); got.status != 1 || !strings.Contains(got.Error, "named none") {
				t.Errorf("no room gave %+v", got)
			}
			for _, room := range []string{"red", "red", "blue"} { // the scenario has one place, and red starts afresh
				log := tempFile(t, "log.jsonl", nil)
				got := connect("--room", room, "--log", log)
				text, _ := os.ReadFile(log)
				if got.status != 0 || !got.ServerEnded || bytes.Count(text, []byte(`"ammo": 30`)) != 50 {
					t.Errorf("room %s gave %+v and the log\n%.300s", room, got, text)
				}
			}
			if status := wait(); status != 0 {
				t.Errorf("serve ended with status %d", status)
			}
		})
	}
}

func TestAPageFallsBackToWebSocketOnTheSamePort(t *testing.T) {
	t.Parallel()
	design := tempFile(t, "design.yaml", []byte(servedDesign))
	ctx, interrupt := context.WithCancel(t.Context())
	addr, wait := startServe(ctx, t, design, "--scenario", "long", "--transport", "webtransport")
	if got := askJSON(t, "connect", design, addr, "--transport", "ws", "--for", "2s"); got.status != 0 || got.BytesDown == 0 {
		t.Errorf("connect gave %+v", got)
	}
	interrupt()
	wait()
}

func TestMistakesWithRoomsAreNamed(t *testing.T) {
	design := tempFile(t, "design.yaml", []byte(servedDesign))
	for want, args := range map[string][]string{
		"given twice":         {"--room", "red", "--room", "red"},
		"not a room's name":   {"--room", ""},
		"--grace is for":      {"--grace", "1s"},
		"holds one room":      {"--room", "red", "--room", "blue", "--capture", design + ".capture"},
		"--public-address":    {"--directory", "redis://127.0.0.1:1", "--listen", "0.0.0.0:0"},
		"--directory takes a": {"--directory", "http://user:secret@127.0.0.1:1"},
	} {
		got := askJSON(t, append([]string{"serve", design, "--listen", ":0"}, args...)...)
		if got.status != 2 || !strings.Contains(got.Error, want) || strings.Contains(got.Error, "secret") {
			t.Errorf("%v gave %+v", args, got)
		}
	}
}
