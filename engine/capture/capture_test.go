package capture_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/repwright/repwright/engine/capture"
	"github.com/repwright/repwright/internal/inspect/capturefile"
	"github.com/repwright/repwright/internal/inspect/journal"
	"github.com/repwright/repwright/internal/inspect/stage"
)

func TestAnyGameReplaysExactly(t *testing.T) {
	for seed := range uint64(12) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			g := newGame(t, seed)
			var file bytes.Buffer
			c := capture.Start(g.Server, &file, capture.Options{CheckpointEvery: 3 * time.Second})
			g.play(200)
			check(t, c.Stop())
			run, info := g.replay(file.Bytes())
			if !info.Exact || run.Ticks() != 200 {
				t.Fatalf("%d ticks: %s", run.Ticks(), info.Summary())
			}
			for _, client := range run.Traffic() {
				var id int
				_, err := fmt.Sscanf(client.Client, "player%d", &id)
				check(t, err)
				if sent := g.Peers[id-1].Conn.Stats().BytesSent; client.BytesDown != sent {
					t.Errorf("%s got %d bytes, and the server sent %d", client.Client, client.BytesDown, sent)
				}
			}
		})
	}
}

func TestCapturingChangesNothingThatIsSent(t *testing.T) {
	plain, captured := newGame(t, 4), newGame(t, 4)
	c := capture.Start(captured.Server, io.Discard, capture.Options{CheckpointEvery: time.Second})
	plain.play(100)
	captured.play(100)
	check(t, c.Stop())
	if plain.Server.Stats().BytesSent != captured.Server.Stats().BytesSent {
		t.Errorf("%+v became %+v", plain.Server.Stats(), captured.Server.Stats())
	}
}

func TestACaptureFromMidGameHasTheWorldAndItsClients(t *testing.T) {
	g := newGame(t, 2)
	g.play(70)
	g.alive[0].SetName("chosen")
	var first, second bytes.Buffer
	one := capture.Start(g.Server, &first, capture.Options{})
	g.play(20)
	g.spawn(nil) // so that the second starts amid a tick's records
	two := capture.Start(g.Server, &second, capture.Options{})
	g.play(30)
	check(t, errors.Join(one.Stop(), two.Stop()))

	for ticks, file := range map[int][]byte{50: first.Bytes(), 30: second.Bytes()} {
		run, info := g.replay(file)
		if info.Exact || !strings.Contains(info.Reason, "mid-game") || int(run.Ticks()) != ticks || int(info.Start) != 120-ticks {
			t.Errorf("%d ticks of %+v", run.Ticks(), info)
		}
		server, _ := stage.Of(run).Server()
		if got, want := server.Stats(), g.Server.Stats(); got.Objects != want.Objects || got.Clients != want.Clients {
			t.Errorf("it ends with %+v, and the server with %+v", got, want)
		}
		for _, e := range g.alive {
			if o := stage.Of(run).Object(e.ID()); o.Values[0].Vec()[0] != e.Get().Position.X {
				t.Errorf("%s is at %v, and was at %v", o.Name, o.Values[0].Vec(), e.Get().Position)
			}
		}
		if _, known := stage.Of(run).Find("chosen"); !known && ticks == 50 {
			t.Error("the object's name is lost")
		}
	}
}

func TestACaptureHoldsNoTokenAndNoAddress(t *testing.T) {
	g := newGame(t, 1)
	var data bytes.Buffer
	c := capture.Start(g.Server, &data, capture.Options{})
	g.dial(badToken)
	g.dial(goodToken).Up.Inject(append([]byte{1, 99, 0}, "token-in-another-version"...))
	g.play(100)
	check(t, c.Stop())

	file, err := capturefile.Open("game", bytes.NewReader(data.Bytes()))
	check(t, err)
	frame, cursor, err := file.Checkpoint(0)
	hellos := 0
	for ; err == nil; frame, err = cursor.Next() {
		for _, r := range frame.Records {
			if plain := string(journal.Append(nil, &r)); strings.Contains(plain, "token") || strings.Contains(plain, "192.0.2") {
				t.Errorf("tick %d holds %q", frame.Tick, plain)
			}
			if r.Kind == journal.Accepting {
				hellos++
			}
		}
	}
	if hellos < 3 {
		t.Errorf("only %d clients were judged", hellos)
	}
}

// disk takes so many bytes, and then fails or waits.
type disk struct {
	bytes.Buffer
	room int
	wake chan struct{} // nil fails
}

var errFull = errors.New("the disk is full")

func (d *disk) Write(p []byte) (int, error) {
	if d.Len()+len(p) <= d.room {
		return d.Buffer.Write(p)
	}
	if d.wake == nil {
		n, _ := d.Buffer.Write(p[:d.room-d.Len()])
		return n, errFull
	}
	<-d.wake
	return d.Buffer.Write(p)
}

func TestAFullDiskEndsTheCaptureAndPlayGoesOn(t *testing.T) {
	g, full := newGame(t, 2), &disk{room: 20_000}
	c := capture.Start(g.Server, full, capture.Options{})
	g.play(200)
	<-c.Done()
	g.play(10)
	if !errors.Is(c.Stop(), errFull) {
		t.Fatal(c.Err())
	}
	if run, info := g.replay(full.Bytes()); !info.Exact || run.Ticks() >= 200 {
		t.Errorf("%d ticks of %+v", run.Ticks(), info)
	}
}

func TestADiskThatHangsNeverHoldsUpATick(t *testing.T) {
	g, hung := newGame(t, 2), &disk{room: 10_000, wake: make(chan struct{})}
	c := capture.Start(g.Server, hung, capture.Options{MaxBacklogBytes: 50_000})
	g.play(300)
	if !errors.Is(c.Err(), capture.ErrTooSlow) {
		t.Errorf("the error is %v", c.Err())
	}
	close(hung.wake)
	<-c.Done()
	if run, info := g.replay(hung.Bytes()); !info.Exact || run.Ticks() >= 300 {
		t.Errorf("%d ticks of %+v", run.Ticks(), info)
	}
}

func TestAFlightRecorderKeepsTheLastSeconds(t *testing.T) {
	g := newGame(t, 2)
	timed := capture.StartFlightRecorder(g.Server, capture.FlightOptions{Keep: 4 * time.Second})
	small := capture.StartFlightRecorder(g.Server, capture.FlightOptions{Keep: time.Hour, MaxBytes: 150_000})
	defer timed.Stop()
	defer small.Stop()
	save := func(f *capture.FlightRecorder) []byte {
		var file bytes.Buffer
		check(t, f.Save(&file))
		return file.Bytes()
	}
	g.play(30)
	if run, info := g.replay(save(timed)); !info.Exact || run.Ticks() != 30 {
		t.Errorf("early on it has %d ticks of %+v", run.Ticks(), info)
	}
	for range 40 {
		g.play(7)
		if size := len(save(small)); size > 152_000 {
			t.Fatalf("it keeps %d bytes", size)
		}
	}
	if run, info := g.replay(save(timed)); run.Ticks() < 80 || run.Ticks() > 100 || info.Start+run.Ticks() != 310 {
		t.Errorf("it has %d ticks of %+v", run.Ticks(), info)
	}
	if run, info := g.replay(save(small)); run.Ticks() < 20 || info.Start+run.Ticks() != 310 {
		t.Errorf("in little memory it has %d ticks of %+v", run.Ticks(), info)
	}
}
