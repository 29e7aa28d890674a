package views

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/capture"
	"github.com/repwright/repwright/engine/memlink"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/schema"
)

type (
	gunner struct {
		Position  engine.Vec2
		LastInput int64
	}
	duck struct{ Position engine.Vec2 }
)

// captureRange plays a game in which the server pushes the gunner by 2 at tick 40, and the gunner shoots at tick 90.
func captureRange(t *testing.T, s *schema.Schema) (path string) {
	t.Helper()
	must := func(errs ...error) {
		t.Helper()
		if errors.Join(errs...) != nil {
			t.Fatal(errs)
		}
	}
	path = filepath.Join(t.TempDir(), "range.capture")
	file, fileErr := os.Create(path)
	clock := time.Unix(0, 0)
	link := memlink.New(memlink.Options{Now: func() time.Time { return clock }}).Pipe(memlink.Conditions{Delay: 100 * time.Millisecond, Loss: 0.1})
	server, serverErr := engine.NewServer(s, engine.ServerOptions{})
	client, clientErr := engine.NewClient(s, link.Client, engine.ClientOptions{Timeline: true})
	must(fileErr, serverErr, clientErr)
	capturing := capture.Start(server, file, capture.Options{})
	gunners, gunnersErr := engine.Bind[gunner](server, "Gunner")
	ducks, ducksErr := engine.Bind[duck](server, "Duck")
	own, ownErr := engine.Watch(client, "Gunner", engine.Hooks[gunner]{})
	must(gunnersErr, ducksErr, ownErr)
	past, err := ducks.History()
	me, target := gunners.Spawn(gunner{}, engine.OwnedBy(server.Attach(link.Server))), ducks.Spawn(duck{})
	act := func(c engine.Call[gunner], shoot bool) {
		c.Edit().Position.X += 0.1
		if shoot && c.FromNetwork {
			past.Of(target, c.Seen())
		}
	}
	must(err, gunners.Handle("Act", act), own.Predict("Act", act))
	for tick := range 120 {
		clock = clock.Add(time.Second / 30)
		server.Receive(clock)
		target.Edit().Position.X += 0.1
		if tick == 40 {
			me.Edit().Position.Y += 2
		}
		server.Tick(clock)
		must(client.Receive(clock))
		if own.Find(me.ID()) != nil {
			must(own.Find(me.ID()).Call("Act", tick == 90))
		}
		if tick%10 != 5 { // so that two inputs leave together
			client.Send(clock)
		}
	}
	must(capturing.Stop(), file.Close())
	return path
}

func TestACaptureTellsWhyAShotMissedAndWhatWasMispredicted(t *testing.T) {
	s, err := schema.Load("testdata/range.yaml")
	if err != nil {
		t.Fatal(err)
	}
	r := open(t, field)
	r.OpenCapture(captureRange(t, s), false)
	r.SetDesign(s)
	r.seek(0)
	r.click(r.ask, "History too short")
	r.shows(r.front, "as far as the `history` of Duck allows", "seen", "judged")
	shot := r.now.Calls.Shots[0]
	// The duck moves 3 a second.
	if apart := shot.Seen.Distance(shot.Judged); apart < 0.3 || apart/(shot.Saw-shot.Rewound) < 2.9 || apart/(shot.Saw-shot.Rewound) > 3.1 {
		t.Errorf("the places are %v apart in %+v", apart, shot)
	}

	r.click(r.front, "Corrections")
	r.click(r.front, "position")
	if row := strings.Join(r.row(r.front, r.find(r.front, "position")), " "); row != "position 2.00" || r.now.Tick < 40 || r.now.Tick > 45 {
		t.Errorf("the correction is %q, at tick %d", row, r.now.Tick)
	}

	// An input is repeated in later packets, so a lost packet drops none. That holds when the run is simulated too.
	r.click(r.front, "Calls")
	r.shows(r.front, "No such call")
	r.click(r.front, "Only selected")
	for range 2 {
		if log := r.now.Calls; log.Total < 90 || log.Total > 120 || log.Dropped > 0 || log.Calls[50].Fate != insight.Ran {
			t.Errorf("of %d inputs, %d are dropped. %s", log.Total, log.Dropped, r.now.Playback)
		}
		r.controls.Change(insight.Change{Kind: insight.SetBudget, Budget: 500_000})
		r.settle()
	}
}
