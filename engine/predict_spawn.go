package engine

import (
	"errors"
	"slices"
	"time"

	"github.com/repwright/repwright/engine/internal/client"
)

// A guess waits this long for its object once its input is confirmed, since the spawn may have been lost.
const (
	guessRoundTrips = 2
	guessMargin     = 100 * time.Millisecond
)

// guess is a predicted spawn.
type guess struct {
	proxy interface{ withdraw() }
	// It is the ordinal-th spawn of an input, which identifies it from one replay to the next.
	input   *client.Input
	ordinal int

	made     bool // by the last run of its input
	matched  bool
	origin   Moment        // the tick on which its input ran, once it is matched
	deadline time.Duration // in the server's time; 0 until its input is done
}

var errSpawnOutsideInput = errors.New("SpawnPredicted works only inside a function that was given to Predict")

// PredictSpawns says how to tell that an object from the server is one that SpawnPredicted guessed. It is asked only about
// objects that this client owns, as they arrive. The usual test is of a field that holds the number of the input.
func (m *Mirror[T]) PredictSpawns(same func(guess, real T) bool) { m.sameSpawn = same }

// SpawnPredicted shows an object at once that the server is expected to spawn for this input. Call it inside a function
// that was given to Predict.
//
// The guess is a Proxy with the id 0, which only AllShown walks. When the server's object arrives, the same Proxy becomes
// that object, and stays ahead of the shown time as the player's own pawn does. If none comes, ShownRemove runs with Withdrawn.
func (m *Mirror[T]) SpawnPredicted(state T) error {
	c := m.client
	pr := &c.predictor
	if pr.running == nil {
		return errSpawnOutsideInput
	}
	pr.spawns++
	g := pr.findGuess()
	if g != nil && g.matched {
		return nil
	}
	replica := c.front(c.core.Guess(m.bound.class, m.bound.load(&state)))
	if g != nil {
		p, sameMirror := g.proxy.(*Proxy[T])
		if sameMirror && p.mirror == m {
			p.holdDrawn()
			p.Replica, p.state, g.made = replica, state, true
			return nil
		}
	}
	p := &Proxy[T]{Replica: replica, mirror: m, state: state, shown: true}
	p.track().guess = &guess{proxy: p, input: pr.running, ordinal: pr.spawns, made: true}
	pr.guesses = append(pr.guesses, p.prediction.guess)
	m.shown.proxies.add(shownProxy[T]{p})
	pr.outsideInput(func() { p.tell(m.hooks.ShownSpawn) })
	return nil
}

// findGuess returns what an earlier run of the running input made of its latest spawn, or nil.
func (p *predictor) findGuess() *guess {
	for _, g := range p.guesses {
		if g.input == p.running && g.ordinal == p.spawns {
			return g
		}
	}
	return nil
}

// outsideInput runs a hook, for which Get and Edit must have their usual meaning.
func (p *predictor) outsideInput(hook func()) {
	running := p.running
	p.running = nil
	hook()
	p.running = running
}

// claimGuess returns the proxy to keep for an object that has just arrived: that of its guess, if it has one.
func (m *Mirror[T]) claimGuess(arrived *Proxy[T]) *Proxy[T] {
	if m.sameSpawn == nil || !arrived.Owned() {
		return arrived
	}
	for _, g := range m.client.predictor.guesses {
		p, typed := g.proxy.(*Proxy[T])
		if !typed || p.mirror != m || g.matched || !m.sameSpawn(p.state, arrived.state) {
			continue
		}
		p.holdDrawn()
		p.Replica, p.state = arrived.Replica, arrived.state
		driver := g.input.Replica
		g.matched, g.origin = true, Moment(driver.Tick)-Moment(driver.Confirmed()-g.input.Number)
		return p
	}
	return arrived
}

// guessed reports that the object was a predicted spawn, so that all its events are shown as they arrive.
func (p *Proxy[T]) guessed() bool { return p.prediction != nil && p.prediction.guess != nil }

// settleGuesses withdraws the guesses that have proved wrong, and forgets those that no replay can make again.
func (p *predictor) settleGuesses() {
	var wrong []*guess
	now := p.core.Clock.ServerTime()
	p.guesses = slices.DeleteFunc(p.guesses, func(g *guess) bool {
		if g.matched {
			return g.input.Done
		}
		if g.input.Done && g.deadline == 0 {
			g.deadline = now + guessRoundTrips*p.core.Port.Stats.RoundTrip + guessMargin
		}
		if g.made && (g.deadline == 0 || now < g.deadline) {
			return false
		}
		wrong = append(wrong, g)
		return true
	})
	for _, g := range wrong {
		g.proxy.withdraw()
	}
}

func (p *Proxy[T]) withdraw() {
	p.shown, p.core.RemovalShown = false, true
	if p.mirror.hooks.ShownRemove != nil {
		p.mirror.hooks.ShownRemove(p, Withdrawn)
	}
}
