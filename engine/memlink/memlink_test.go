package memlink_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"log"
	"slices"
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/memlink"
	"github.com/repwright/repwright/schema"
)

func Example() {
	type Door struct{ Open bool }
	s := must(schema.Parse("game.yaml", []byte("format: 1\nclasses: {Door: {fields: {open: bool}}}")))
	server := must(engine.NewServer(s, engine.ServerOptions{}))
	door := must(engine.Bind[Door](server, "Door")).Spawn(Door{Open: true})

	now := time.Unix(0, 0)
	network := memlink.New(memlink.Options{Now: func() time.Time { return now }, Seed: 1})
	server.Listen(network)
	pipe := network.Dial(memlink.Conditions{Delay: 75 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.1})
	client := must(engine.NewClient(s, pipe.Client, engine.ClientOptions{}))
	doors := must(engine.Watch(client, "Door", engine.Hooks[Door]{}))

	for range 60 {
		now = now.Add(time.Second / 30)
		server.Tick(now)
		if err := client.Update(now); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(doors.Find(door.ID()).Get())
	// Output: {true}
}

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}

// delays sends a packet each millisecond for ten seconds, and returns how long each that arrived took.
func delays(seed uint64, c memlink.Conditions) (took []time.Duration) {
	now := time.UnixMilli(0)
	p := memlink.New(memlink.Options{Now: func() time.Time { return now }, Seed: seed}).Pipe(c)
	for ms := range uint64(11_000) {
		now = time.UnixMilli(int64(ms))
		if ms < 10_000 {
			p.Client.Send(binary.LittleEndian.AppendUint64(nil, ms))
		}
		for packet := must(p.Server.Receive()); packet != nil; packet = must(p.Server.Receive()) {
			took = append(took, time.Duration(ms-binary.LittleEndian.Uint64(packet))*time.Millisecond)
		}
	}
	return took
}

func TestALaneDoesWhatItsConditionsSayAndRepeatsForASeed(t *testing.T) {
	c := memlink.Conditions{Delay: 40 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.2, Duplicate: 0.1}
	took := delays(1, c)
	if len(took) < 8600 || len(took) > 9000 {
		t.Errorf("%d packets arrived, want about 8,800", len(took))
	}
	if least, most := slices.Min(took), slices.Max(took); least != 41*time.Millisecond || most != 60*time.Millisecond {
		t.Errorf("packets took from %v to %v", least, most)
	}
	if !slices.Equal(took, delays(1, c)) || slices.Equal(took, delays(2, c)) {
		t.Error("the seed does not decide the run")
	}
}

func TestACloseFollowsThePacketsUnlessAllIsLost(t *testing.T) {
	now := time.Unix(0, 0)
	network := memlink.New(memlink.Options{Now: func() time.Time { return now }})
	clean, dead := network.Dial(memlink.Conditions{Delay: time.Second}), network.Dial(memlink.Conditions{})
	dead.Set(memlink.Conditions{Loss: 1})
	network.Accept().Send([]byte("bye"))
	if err := network.Close(); err != nil || must(clean.Client.Receive()) != nil {
		t.Fatalf("Close gave %v, or the packet came early", err)
	}
	now = now.Add(time.Second)
	packet := string(must(clean.Client.Receive()))
	if _, err := clean.Client.Receive(); packet != "bye" || !errors.Is(err, io.EOF) {
		t.Errorf("the client got %q and then %v", packet, err)
	}
	if _, err := dead.Client.Receive(); err != nil {
		t.Errorf("a link that loses everything gave %v", err)
	}
}
