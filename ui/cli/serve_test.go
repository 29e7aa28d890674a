package cli_test

import (
	"bufio"
	"bytes"
	"context"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/repwright/repwright/engine/quic"
	"github.com/repwright/repwright/ui/cli"
)

const servedDesign = `format: 1
tick_rate: 10
classes:
  Pawn:
    fields:
      position: {type: vec2, precision: 0.01, predict: none}
      ammo: {type: int, when: owner_only}
scenarios:
  brief:
    duration: 1s
    clients: [{name: alice}]
    objects: [{name: pawn, class: Pawn, count: 50, owner: alice, set: {ammo: 30}, move: {kind: wander}}]
  long:
    duration: 1h
    clients: [{name: alice, count: 2}]
    objects: [{name: pawn, class: Pawn}]
`

func tempFile(t *testing.T, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// startServe runs serve on a free port, and returns its address and what waits for its exit status.
func startServe(ctx context.Context, t *testing.T, args ...string) (addr string, wait func() int) {
	t.Helper()
	reader, writer := io.Pipe()
	status := make(chan int, 1)
	go func() {
		args := append([]string{"serve", "--listen", ":0"}, args...)
		status <- cli.Run(ctx, cli.Options{Args: args, Stdout: writer, Stderr: io.Discard})
		writer.Close()
	}()
	first, _ := bufio.NewReader(reader).ReadString('\n')
	go func() { _, _ = io.Copy(io.Discard, reader) }()
	if !strings.HasPrefix(first, "listening on 127.0.0.1:") {
		t.Fatalf("serve began with %q", first)
	}
	return strings.Fields(first)[2], func() int { return <-status }
}

type commandAnswer struct {
	status      int
	Error       string
	BytesDown   float64 `json:"bytes_down"`
	ServerEnded bool    `json:"server_ended"`
	Clients     []commandAnswer
}

func askJSON(t *testing.T, args ...string) (answer commandAnswer) {
	t.Helper()
	var out bytes.Buffer
	answer.status = cli.Run(t.Context(), cli.Options{Args: append(args, "--json"), Stdout: &out, Stderr: io.Discard})
	if err := json.Unmarshal(out.Bytes(), &answer); err != nil {
		t.Fatalf("%v printed %q", args, &out)
	}
	return answer
}

func TestConnectGetsWhatSimPredictsOnEveryTransport(t *testing.T) {
	design := tempFile(t, "design.yaml", []byte(servedDesign))
	predicted := askJSON(t, "sim", design).Clients[0].BytesDown
	for _, transport := range []string{"udp", "netcode", "quic", "webtransport", "ws"} {
		t.Run(transport, func(t *testing.T) {
			t.Parallel()
			addr, wait := startServe(t.Context(), t, design, "--transport", transport, "--wait", "1")
			log := tempFile(t, "log.jsonl", nil)
			got := askJSON(t, "connect", design, addr, "--transport", transport, "--log", log)
			if status := wait(); status != 0 || got.status != 0 || !got.ServerEnded {
				t.Fatalf("serve ended with status %d, and connect with %+v", status, got)
			}
			if got.BytesDown < 0.95*predicted || got.BytesDown > 1.05*predicted {
				t.Errorf("it got %g bytes, and sim says %g", got.BytesDown, predicted)
			}
			if text, _ := os.ReadFile(log); bytes.Count(text, []byte(`"ammo": 30`)) != 50 {
				t.Errorf("the log does not show 50 owned pawns:\n%.500s", text)
			}
		})
	}
}

func TestConnectTrustsOnlyTheAuthorityThatItIsGiven(t *testing.T) {
	t.Parallel()
	certify := func() (cert, key string) {
		pair, err := quic.SelfSigned()
		if err != nil {
			t.Fatal(err)
		}
		private, err := x509.MarshalPKCS8PrivateKey(pair.PrivateKey)
		if err != nil {
			t.Fatal(err)
		}
		return tempFile(t, "cert.pem", pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: pair.Certificate[0]})),
			tempFile(t, "key.pem", pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private}))
	}
	design := tempFile(t, "design.yaml", []byte(servedDesign))
	cert, key := certify()
	stranger, _ := certify()
	ctx, interrupt := context.WithCancel(t.Context())
	addr, wait := startServe(ctx, t, design, "--scenario", "long", "--transport", "quic", "--cert", cert, "--key", key)

	if got := askJSON(t, "connect", design, addr, "--transport", "quic", "--ca", stranger); !strings.Contains(got.Error, "certificate") {
		t.Errorf("with another authority, connect gave %+v", got)
	}
	got := askJSON(t, "connect", design, addr, "--transport", "quic", "--ca", cert, "--for", "1500ms")
	if got.status != 0 || got.ServerEnded || got.BytesDown == 0 {
		t.Errorf("with the right authority, connect gave %+v", got)
	}
	if interrupt(); wait() != 0 {
		t.Error("an interrupted serve failed")
	}
}

func TestConnectSaysWhatToCheckWhenNothingAnswers(t *testing.T) {
	t.Parallel()
	design := tempFile(t, "design.yaml", []byte(servedDesign))
	ctx, interrupt := context.WithCancel(t.Context())
	addr, wait := startServe(ctx, t, design, "--scenario", "long", "--transport", "netcode", "--wait", "1")
	for _, flags := range [][]string{{"--transport", "udp"}, {"--transport", "quic"}, {"--transport", "webtransport"}, {"--room", "red"}} {
		got := askJSON(t, append([]string{"connect", design, addr, "--timeout", "300ms"}, flags...)...)
		if !strings.Contains(got.Error, "--transport is the server's") {
			t.Errorf("with %v, connect gave %+v", flags, got)
		}
	}
	interrupt()
	wait()
}

func TestConnectSucceedsOnlyIfAllItsClientsStay(t *testing.T) {
	t.Parallel()
	design := tempFile(t, "design.yaml", []byte(servedDesign))
	for clients, wantError := range map[string]string{"2": "", "3": "1 of 3 clients"} {
		ctx, interrupt := context.WithCancel(t.Context())
		addr, wait := startServe(ctx, t, design, "--scenario", "long", "--transport", "netcode")
		got := askJSON(t, "connect", design, addr, "--transport", "netcode", "--clients", clients, "--for", "3s")
		if !strings.Contains(got.Error, wantError) || (got.status == 0) != (wantError == "") {
			t.Errorf("with %s clients for 2 places, connect gave %+v", clients, got)
		}
		if wantError == "" && (len(got.Clients) != 2 || got.BytesDown != got.Clients[0].BytesDown+got.Clients[1].BytesDown) {
			t.Errorf("the clients do not add up: %+v", got)
		}
		interrupt()
		wait()
	}
}
