package loopback_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"math"
	"net"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/udp"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/schema"
)

var long = flag.Bool("long", false, "host the 64 clients for 60 s at 30 Hz, in place of 5 s at 10 Hz")

// udpFraming is what package udp adds to each packet, in bytes.
const udpFraming = 5

// hosted is a host that is serving on 127.0.0.1.
type hosted struct {
	addr net.Addr
	log  logLines
	stop context.CancelFunc
	wait func() loopback.Served
}

// logLines holds more lines than any test here causes.
type logLines chan string

func (l logLines) Write(line []byte) (int, error) {
	l <- string(line)
	return len(line), nil
}

// await reads the host's log up to a line that contains text.
func (h *hosted) await(t *testing.T, text string) {
	t.Helper()
	for deadline := time.After(20 * time.Second); ; {
		select {
		case line := <-h.log:
			if strings.Contains(line, text) {
				return
			}
		case <-deadline:
			t.Fatalf("the host never logged %q", text)
		}
	}
}

func serve(t *testing.T, s *schema.Schema, o loopback.HostOptions) *hosted {
	t.Helper()
	h := &hosted{log: make(logLines, 1000)}
	o.Logger = slog.New(slog.NewTextHandler(h.log, nil))
	host, err := loopback.NewHost(s, o)
	if err != nil {
		t.Fatal(err)
	}
	listener, err := udp.Listen("127.0.0.1:0", udp.Options{})
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	h.addr, h.stop = listener.Addr(), stop
	h.wait = inBackground(t, func() (loopback.Served, error) { return host.Serve(ctx, listener) })
	return h
}

// inBackground starts work, and returns what waits for it. Work that fails fails the test.
func inBackground[T any](t *testing.T, work func() (T, error)) (wait func() T) {
	var result T
	var running sync.WaitGroup
	running.Go(func() {
		var err error
		if result, err = work(); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(running.Wait)
	return func() T { running.Wait(); return result }
}

// guest is a finished visit, and the client's copy of the world.
type guest struct {
	loopback.Visit
	copy string
}

func visit(ctx context.Context, s *schema.Schema, addr net.Addr) (g guest, err error) {
	link, err := udp.Dial(ctx, addr.String(), udp.Options{})
	if err != nil {
		return g, err
	}
	var side drive.Client
	g.Visit, err = loopback.Connect(ctx, s, link, loopback.ConnectOptions{
		Setup: func(c *engine.Client) error { side = drive.ClientOf(c); return nil },
	})
	g.copy = copyOf(side)
	return g, err
}

// copyOf describes every number that a client holds.
func copyOf(client drive.Client) string {
	var text strings.Builder
	for _, id := range slices.Sorted(slices.Values(client.Objects(nil))) {
		fields, _ := client.Fields(id, nil)
		fmt.Fprintf(&text, "\n%d:", id)
		for _, field := range fields {
			fmt.Fprint(&text, field.Vec())
		}
	}
	return text.String()
}

func refusal(err error) engine.DisconnectError {
	if end, ok := errors.AsType[*engine.DisconnectError](err); ok {
		return *end
	}
	return engine.DisconnectError{}
}

// The scenario's link describes the relay, so that a simulated run predicts the real one.
func TestSixtyFourClientsConvergeThroughARelayThatDropsAndReorders(t *testing.T) {
	t.Parallel()
	const crowd, loss, reorder = 64, 0.05, 0.03
	source := design(`duration: 5s, area: [100, 100],
		clients: [{name: c, count: 65, view: d, link: {loss: 5%, reorder: 3%}}],
		objects: [{name: d, class: Dot, count: 300, move: {kind: wander, speed: 3}, drive: {lit: chance(0.02)}},
			{name: b, class: Box, count: 65, owner: c, set: {secret: =index}, drive: {n: "chance(0.05) ? tick : n"}}]`)
	if *long {
		source = strings.NewReplacer("duration: 5s", "duration: 60s", "tick_rate: 10", "tick_rate: 30").Replace(source)
	} else {
		// A busy machine delays acknowledgements, which would make predicted values dearer.
		source = strings.NewReplacer("predict: linear", "predict: none", "yaw: angle", "yaw: {type: angle, predict: none}").Replace(source)
	}
	s := load(t, source, "")
	predicted := startUnwatched(t, s, loopback.Options{}).finish()

	host := serve(t, s, loopback.HostOptions{WaitFor: crowd, Timeout: 2 * time.Second})
	var relays []*relay
	join := func(ctx context.Context) func() guest {
		r := startRelay(t, host.addr, uint64(len(relays)), loss, reorder)
		relays = append(relays, r)
		return inBackground(t, func() (guest, error) { return visit(ctx, s, r.socket.LocalAddr()) })
	}
	var guests []func() guest
	for range crowd {
		guests = append(guests, join(t.Context()))
	}
	host.await(t, "client=c64")

	doomed, kill := context.WithCancel(t.Context())
	join(doomed)
	host.await(t, "client=c65")
	relays[crowd].severed.Store(true)
	kill()
	other := load(t, strings.Replace(source, "lit: bool", "lit: bool\n      extra: int", 1), "")
	if _, err := visit(t.Context(), other, host.addr); refusal(err).Reason != engine.ReasonSchema || !strings.Contains(err.Error(), "Dot") {
		t.Errorf("a client with another Dot got %v", err)
	}
	host.await(t, `client=c65 cause="`+engine.ReasonTimeout.String())
	guests = append(guests, join(t.Context()))

	if served := host.wait(); !served.Settled || served.Ticks != predicted.Ticks() {
		t.Errorf("the host ended with %+v", served)
	}
	var want, got []string
	for i, c := range predicted.stage.Clients() {
		want, got = append(want, copyOf(c.Side)), append(got, guests[i]().copy)
	}
	if slices.Sort(want); !slices.Equal(want, slices.Sorted(slices.Values(got))) {
		t.Error("the real clients did not end with the copies that the simulated ones have")
	}
	var simulated, counted int64
	for i, traffic := range predicted.Traffic()[:crowd] {
		simulated += traffic.BytesDown
		counted += relays[i].bytesDown.Load() - udpFraming*relays[i].datagramsDown.Load()
	}
	t.Logf("%d bytes on the sockets, and %d simulated", counted, simulated)
	if math.Abs(float64(counted-simulated)) > 0.05*float64(simulated) {
		t.Error("they differ by more than 5%")
	}
}

func TestPlacesAreGivenInOrderThenAgainAndAStoppedHostSaysGoodbye(t *testing.T) {
	t.Parallel()
	s := load(t, design(`duration: 1h, clients: [{name: first}, {name: second}], objects: [{name: b, class: Box}]`), "")
	host := serve(t, s, loopback.HostOptions{})
	join := func(ctx context.Context, place string) func() guest {
		wait := inBackground(t, func() (guest, error) { return visit(ctx, s, host.addr) })
		host.await(t, "client="+place)
		return wait
	}
	brief, leave := context.WithCancel(t.Context())
	join(brief, "first")
	leave()
	host.await(t, "msg=left")
	stayers := []func() guest{join(t.Context(), "second"), join(t.Context(), "first")}
	if _, err := visit(t.Context(), s, host.addr); !strings.Contains(refusal(err).Detail, "no place left") {
		t.Errorf("a third client got %v", err)
	}

	host.stop()
	for _, wait := range stayers {
		if g := wait(); !g.ServerEnded || g.Objects != 1 {
			t.Errorf("a client ended with %+v", g.Visit)
		}
	}
	if served := host.wait(); served.Settled || len(served.Traffic) != 2 {
		t.Errorf("the host ended with %+v", served)
	}
}

func TestAHostImpairsLinksOnlyWhenAsked(t *testing.T) {
	t.Parallel()
	s := load(t, design(`duration: 1s, clients: [{name: c, link: {latency: 100ms, duplicate: 100%}}],
		objects: [{name: b, class: Box, drive: {n: tick}}]`), "")
	for _, impair := range []bool{false, true} {
		host := serve(t, s, loopback.HostOptions{WaitFor: 1, Impair: impair})
		g, err := visit(t.Context(), s, host.addr)
		sent := host.wait().Traffic[0].PacketsDown
		if err != nil || (g.PacketsDown >= 2*sent) != impair {
			t.Errorf("impair %t: %d packets were sent and %d arrived: %v", impair, sent, g.PacketsDown, err)
		}
	}
}

func TestAClientOnALinkOfItsOwnIsPolled(t *testing.T) {
	t.Parallel()
	s := load(t, design(`duration: 1s, clients: [{name: c}], objects: [{name: b, class: Box, drive: {n: tick}}]`), "")
	host := serve(t, s, loopback.HostOptions{WaitFor: 1})
	link, err := udp.Dial(t.Context(), host.addr.String(), udp.Options{})
	if err != nil {
		t.Fatal(err)
	}
	v, err := loopback.Connect(t.Context(), s, struct{ engine.Link }{link}, loopback.ConnectOptions{})
	if served := host.wait(); err != nil || !v.ServerEnded || v.Objects != 1 || !served.Settled {
		t.Errorf("the client ended with %+v, %v, and the host with %+v", v, err, served)
	}
}
