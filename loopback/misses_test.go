package loopback_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/capture"
	"github.com/repwright/repwright/engine/memlink"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/schema"
)

const duel = `format: 1
classes:
  Pawn:
    history: 200ms
    fields:
      position: {type: vec2, precision: 0.01, smooth: true}
      steps: {type: int, when: skip_owner} # the owner predicts it, but is never told
      last_input: {type: int, when: owner_only}
    calls:
      Move: {to: server, input: last_input, args: {fire: bool}}
`

type duellist struct {
	Position  engine.Vec2
	Steps     int
	LastInput int64
}

// captureDuel plays a real game. Its server shoves the shooter on tick 60 and teleports the target on tick 30. The
// shooter's link is too slow for the history. It returns the capture, and where the shooter drew the target as it fired.
func captureDuel(t *testing.T, s *schema.Schema) (path string, aimedAt engine.Vec2) {
	t.Helper()
	check := func(errs ...error) {
		if err := errors.Join(errs...); err != nil {
			t.Fatal(err)
		}
	}
	var file bytes.Buffer
	now := time.Unix(0, 0)
	pipe := memlink.New(memlink.Options{Now: func() time.Time { return now }}).Pipe(memlink.Conditions{Delay: 100 * time.Millisecond})
	server, serverErr := engine.NewServer(s, engine.ServerOptions{})
	client, clientErr := engine.NewClient(s, pipe.Client, engine.ClientOptions{Timeline: true})
	check(serverErr, clientErr)
	capturing := capture.Start(server, &file, capture.Options{})
	pawns, bindErr := engine.Bind[duellist](server, "Pawn")
	mirror, watchErr := engine.Watch(client, "Pawn", engine.Hooks[duellist]{})
	check(bindErr, watchErr)
	past, err := pawns.History()
	shooter, target := pawns.Spawn(duellist{}, engine.OwnedBy(server.Attach(pipe.Server))), pawns.Spawn(duellist{})
	move := func(c engine.Call[duellist], fire bool) {
		c.Edit().Position.Y += 0.1
		c.Edit().Steps++
		if fire && c.FromNetwork {
			past.Of(target, c.Seen())
		}
	}
	check(err, pawns.Handle("Move", move), mirror.Predict("Move", move))
	for tick := range 150 {
		now = now.Add(time.Second / 30)
		server.Receive(now)
		target.Edit().Position.X += 0.25
		switch tick {
		case 30:
			target.Teleport()
		case 60:
			shooter.Edit().Position.X += 3
		}
		server.Tick(now)
		check(client.Receive(now))
		if me := mirror.Find(shooter.ID()); me != nil {
			check(me.Call("Move", tick == 100))
		}
		if tick == 100 {
			aimedAt = mirror.Find(target.ID()).Shown().Position
		}
		client.Send(now)
	}
	check(capturing.Stop())
	return saved(t, file.Bytes()), aimedAt
}

func TestACaptureSaysWhatWasMispredictedAndWhyAShotMissed(t *testing.T) {
	s := load(t, duel, "")
	path, aimedAt := captureDuel(t, s)
	for _, simulate := range []bool{false, true} {
		var corrections []string
		var rewinds []stage.Rewind
		p := startPlaying(t, s, loopback.Options{Play: path, NeverExact: simulate})
		p.stage.Observe(stage.Observer{
			Correction: func(_ *stage.Client, c stage.Correction) {
				corrections = append(corrections, fmt.Sprint(c.Object, " ", c.Field.Name, " ", c.Tick, " ", c.Distance))
			},
			Rewind: func(_ *stage.Client, r stage.Rewind) { rewinds = append(rewinds, r) },
		})
		p.converge(t)
		if info := p.stage.Playback(); info.Exact == simulate || len(p.calls) < 120 {
			t.Errorf("%d inputs ran. %s", len(p.calls), info.Summary())
		}
		if fmt.Sprint(corrections) != "[1 position 60 3]" || len(rewinds) != 1 {
			t.Fatalf("the corrections are %q, and the rewinds %v", corrections, rewinds)
		}
		r := rewinds[0]
		lost := 0.25 * float64(r.Used-r.Claimed)
		if math.Abs(r.Seen[0]-aimedAt.X) > 0.01 || lost < 0.5 || math.Abs(r.Judged[0]-r.Seen[0]-lost) > 0.01 || r.Present[0]-r.Judged[0] != 1.5 {
			t.Errorf("the shooter aimed at %v. The capture says %v at %v, and %v at %v; now %v", aimedAt, r.Seen, r.Claimed, r.Judged, r.Used, r.Present)
		}
	}
}
