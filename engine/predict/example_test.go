package predict_test

import (
	"fmt"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/memlink"
	"github.com/repwright/repwright/engine/predict"
	"github.com/repwright/repwright/schema"
)

// A whole server and client, over a link with a round trip of 200 ms that loses a tenth of its packets.
func ExampleQueue_Due() {
	type Runner struct{ Position, LastInput int64 }
	step := func(position int64, input int) int64 { return position + int64(input) }
	s := must(schema.Parse("runner.yaml", []byte("format: 1"+design)))
	now := time.Unix(0, 0)
	pipe := memlink.New(memlink.Options{Now: func() time.Time { return now }}).
		Pipe(memlink.Conditions{Delay: 100 * time.Millisecond, Loss: 0.1})

	server := must(engine.NewServer(s, engine.ServerOptions{}))
	runners := must(engine.Bind[Runner](server, "Runner"))
	hero := runners.Spawn(Runner{}, engine.OwnedBy(server.Attach(pipe.Server)))
	var queue predict.Queue[int]
	check(runners.Handle("Move", func(c engine.Call[Runner], first int64, inputs []int) {
		queue.AddFrom(c.Sender, predict.Number(first), inputs)
	}))

	client := must(engine.NewClient(s, pipe.Client, engine.ClientOptions{}))
	predictor := predict.New(0, step, predict.Options{})
	correct := func(me *engine.Proxy[Runner]) {
		predictor.Correct(me.Get().Position, predict.Number(me.Get().LastInput))
	}
	mirror := must(engine.Watch(client, "Runner", engine.Hooks[Runner]{Spawn: correct, Update: correct}))

	for predictor.State() < 50 {
		now = now.Add(time.Second / 30)
		if me := mirror.Find(hero.ID()); me != nil {
			predictor.Apply(1)
			first, inputs := predictor.Unconfirmed()
			check(me.Call("Move", first, inputs))
		}
		check(client.Update(now))

		server.Receive(now)
		for input := range queue.Due() {
			runner := hero.Edit()
			runner.Position, runner.LastInput = step(runner.Position, input), int64(queue.Applied())
		}
		server.Tick(now)
	}
	fmt.Println("the client is ahead of the server:", predictor.State() > hero.Get().Position)
	// Output: the client is ahead of the server: true
}
