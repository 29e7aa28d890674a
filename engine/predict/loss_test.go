package predict_test

import (
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/enginetest"
	"github.com/repwright/repwright/engine/predict"
)

const design = `
classes:
  Runner:
    role: autonomous
    fields:
      position: int
      last_input: {type: int, when: owner_only}
    calls:
      Move: {to: server, args: {first: int, inputs: {type: array, max: 8, of: {type: int, range: [-9, 9]}}}}
`

type runner struct {
	Position  int64
	LastInput predict.Number
}

// run depends on the order of its inputs, so that one lost, repeated or swapped shows.
func run(position int64, input int) int64 { return (position*31 + int64(input)) % 1_000_003 }

// race is one client predicting over a bad link.
type race struct {
	*enginetest.Rig
	peer        *enginetest.Peer
	hero        *engine.Entity[runner]
	me          *engine.Proxy[runner]
	queue       predict.Queue[int]
	predictor   *predict.Predictor[int64, int]
	corrections int // that moved the predicted state
	random      *rand.Rand
}

func newRace(t *testing.T) *race {
	r := &race{Rig: enginetest.New(t, design, engine.ServerOptions{}), random: rand.New(rand.NewPCG(1, 2))}
	r.peer, r.predictor = r.Join(engine.ClientOptions{}), predict.New(0, run, predict.Options{})
	runners, err := engine.Bind[runner](r.Server, "Runner")
	mirror, watchErr := engine.Watch(r.peer.Client, "Runner", engine.Hooks[runner]{Update: func(p *engine.Proxy[runner]) {
		if before := r.predictor.State(); r.predictor.Correct(p.Get().Position, p.Get().LastInput) != before {
			r.corrections++
		}
	}})
	if err := errors.Join(err, watchErr, runners.Handle("Move", r.queue.Add)); err != nil {
		t.Fatal(err)
	}
	r.hero = runners.Spawn(runner{}, engine.OwnedBy(r.peer.Conn))
	r.Settle()
	r.me = mirror.Find(r.hero.ID())
	r.peer.Impair(3, 1, 0.2)
	r.peer.Up.Duplicate = 0.1
	return r
}

func (r *race) play(ticks int, moving bool) {
	for range ticks {
		if moving {
			r.predictor.Apply(r.random.IntN(19) - 9)
		}
		first, inputs := r.predictor.Unconfirmed()
		if err := r.me.Call("Move", first, inputs); err != nil {
			r.T.Fatal(err)
		}
		if input, ok := r.queue.Next(); ok {
			*r.hero.Edit() = runner{run(r.hero.Get().Position, input), r.queue.Applied()}
		}
		r.Step(1)
	}
}

func (r *race) expectAgreement() {
	r.T.Helper()
	r.play(60, false)
	if got, want := r.predictor.State(), r.hero.Get().Position; got != want || r.predictor.Ahead() != 0 {
		r.T.Errorf("predicted %d, %d inputs ahead; the server has %d", got, r.predictor.Ahead(), want)
	}
}

func TestLossAloneNeverCorrectsThePrediction(t *testing.T) {
	r := newRace(t)
	r.play(1000, true)
	r.expectAgreement()
	if r.corrections != 0 || r.queue.Applied() != 1000 || r.peer.Client.Stats().PacketsLost < 100 {
		t.Errorf("%d corrections in %d inputs, with %+v", r.corrections, r.queue.Applied(), r.peer.Client.Stats())
	}
}

func TestAPushFromTheServerCorrectsThePredictionOnce(t *testing.T) {
	r := newRace(t)
	r.play(100, true)
	r.hero.Edit().Position += 500
	r.play(100, true)
	r.expectAgreement()
	if r.corrections != 1 {
		t.Errorf("%d corrections", r.corrections)
	}
}

func TestInputsLostInABlackoutAreCorrectedAway(t *testing.T) {
	r := newRace(t)
	r.peer.Up.Loss = 1
	r.play(40, true)
	r.peer.Up.Loss = 0.2
	r.play(40, true)
	r.expectAgreement()
	if r.corrections == 0 {
		t.Error("no input was lost")
	}
}
