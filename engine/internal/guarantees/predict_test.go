package guarantees_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/memlink"
)

// steps notes how far a drawn value moves from each frame to the next.
type steps struct {
	last        float64
	least, most float64
	frames      int
}

func (s *steps) draw(x float64) {
	step := x - s.last
	switch s.frames {
	case 0:
	case 1:
		s.least, s.most = step, step
	default:
		s.least, s.most = min(s.least, step), max(s.most, step)
	}
	s.last = x
	s.frames++
}

func (s *steps) want(t *testing.T, what string, least, most float64) {
	t.Helper()
	if s.frames < 10 || s.least < least || s.most > most {
		t.Errorf("%s: %d frames moved by %.3f to %.3f, want %v to %v", what, s.frames, s.least, s.most, least, most)
	}
}

// watchSteps adds the drawing of an object to a player's frames.
func watchSteps(p *gamer[runner], id engine.ObjectID) *steps {
	s, play := new(steps), p.onFrame
	p.onFrame = func() {
		play()
		s.draw(p.Find(id).Shown().X)
	}
	return s
}

func predictedGame(t *testing.T, link memlink.Conditions, handler func(engine.Call[runner], float64, int)) (*action[runner], *gamer[runner]) {
	g := newAction[runner](t, "Runner", runners)
	p := g.join(link, engine.ClientOptions{Timeline: true})
	check(g.class.Handle("Move", handler))
	check(p.Predict("Move", handler))
	return g, p
}

func TestAnInputIsPredictedAtOnceAsTheServerWillRunIt(t *testing.T) {
	fresh := 0
	g, p := predictedGame(t, badLink, func(c engine.Call[runner], step float64, tag int) {
		move(c, step, tag)
		c.Edit().Trail[0]++
		if c.Proxy != nil && !c.Replayed {
			fresh++
		}
	})
	o := g.class.Spawn(runner{Trail: []int{0}}, engine.OwnedBy(p.conn))
	g.run(time.Second)
	me := p.Find(o.ID())
	check(me.Call("Move", 1.1, 0))
	check(me.Call("Move", 2.0, 0))
	equal(t, "what was received", fmt.Sprint(me.Get()), "{0 0 [0] 0}")
	p.onFrame = func() { equal(t, "the prediction", fmt.Sprint(me.Predicted()), "{3 0 [2] 2}") }
	g.run(time.Second)
	equal(t, "what was received in the end", fmt.Sprint(me.Get()), "{3 0 [2] 2}")
	equal(t, "the runs that were no replay", fresh, 2)
}

func TestSeveralPredictedObjectsMoveEvenlyOnAnyLink(t *testing.T) {
	for name, link := range map[string]memlink.Conditions{"a bad link": badLink, "a perfect link": {}} {
		g, p := predictedGame(t, link, move)
		first, second := g.class.Spawn(runner{}, engine.OwnedBy(p.conn)), g.class.Spawn(runner{}, engine.OwnedBy(p.conn))
		steer(p, 1, forward)
		g.run(3 * time.Second)
		drawn := []*steps{watchSteps(p, first.ID()), watchSteps(p, second.ID())}
		g.run(10 * time.Second)
		for _, s := range drawn {
			s.want(t, name, 0.16, 0.26) // a step a tick is 0.208 a frame
		}
		equal(t, name+": being drawn ahead of the server", drawn[0].last > first.Get().X-1, true)
	}
}

func TestACorrectionIsBlendedAndATeleportIsNot(t *testing.T) {
	g, p := predictedGame(t, badLink, move)
	o := g.class.Spawn(runner{}, engine.OwnedBy(p.conn))
	steer(p, 1, func() (float64, int) { return 0, 0 })
	g.run(2 * time.Second)
	drawn := watchSteps(p, o.ID())
	o.Edit().X += 10
	g.run(2 * time.Second)
	drawn.want(t, "a shove", 0, 0.7)
	equal(t, "having arrived", math.Abs(drawn.last-10) < 0.001, true)

	o.Edit().X += 10
	o.Teleport()
	g.run(time.Second)
	drawn.want(t, "a teleport", 0, 10.001)
	equal(t, "the teleport taking one frame", drawn.most > 9.99, true)
}

func TestAnInputCanPushAnObjectThatThePlayerDoesNotOwn(t *testing.T) {
	g := newAction[runner](t, "Runner", runners)
	p := g.join(badLink, engine.ClientOptions{Timeline: true})
	o, crate := g.class.Spawn(runner{}, engine.OwnedBy(p.conn)), g.class.Spawn(runner{X: 20})
	push := func(c engine.Call[runner], step float64, crate interface {
		Get() runner
		Edit() *runner
	}) {
		c.Edit().X += step
		if crate.Get().X < c.Get().X+2 {
			crate.Edit().X = c.Get().X + 2
		}
	}
	check(g.class.Handle("Move", func(c engine.Call[runner], step float64, _ int) { push(c, step, crate) }))
	check(p.Predict("Move", func(c engine.Call[runner], step float64, _ int) { push(c, step, p.Find(crate.ID())) }))
	g.run(time.Second)
	made := 0
	steer(p, 1, func() (float64, int) { made++; return float64(min(1, 60/made)), 0 })
	drawn, play := watchSteps(p, crate.ID()), p.onFrame
	p.onFrame = func() {
		play()
		equal(t, "the crate being drawn in front", drawn.last >= p.Find(o.ID()).Shown().X+1.8, true)
	}
	g.run(5 * time.Second)
	drawn.want(t, "the crate", -0.001, 0.3)
	equal(t, "where the crate is drawn in the end", drawn.last, 62)
}

type bolt struct {
	X     float64
	Input int64
}

// gunfight is a game in which an input with a tag fires, unless the gun is reloading.
type gunfight struct {
	*action[runner]
	player *gamer[runner]
	gun    *engine.Entity[runner]
	bolts  *engine.Class[bolt]
	shown  *engine.Mirror[bolt]
	log    []string
}

func newGunfight(t *testing.T) *gunfight {
	f := &gunfight{action: newAction[runner](t, "Runner", runners)}
	f.player, f.bolts = f.join(badLink, engine.ClientOptions{Timeline: true}), must(engine.Bind[bolt](f.server, "Bolt"))
	f.gun = f.class.Spawn(runner{}, engine.OwnedBy(f.player.conn))
	f.shown = must(engine.Watch(f.player.client, "Bolt", engine.Hooks[bolt]{
		Spawn:      func(*engine.Proxy[bolt]) { f.log = append(f.log, "arrived") },
		ShownSpawn: func(b *engine.Proxy[bolt]) { f.log = append(f.log, fmt.Sprint("shown ", b.ID())) },
		ShownRemove: func(b *engine.Proxy[bolt], why engine.RemoveReason) {
			f.log = append(f.log, fmt.Sprint(why, " ", b.ID()))
		},
	}))
	firing := func(spawn func(bolt)) func(engine.Call[runner], float64, int) {
		return func(c engine.Call[runner], _ float64, tag int) {
			if tag == 1 && c.Get().Reload == 0 {
				spawn(bolt{Input: c.Get().LastInput})
			}
		}
	}
	check(f.class.Handle("Move", firing(func(b bolt) { f.bolts.Spawn(b, engine.OwnedBy(f.gun)) })))
	check(f.player.Predict("Move", firing(func(b bolt) { check(f.shown.SpawnPredicted(b)) })))
	f.shown.PredictSpawns(func(guess, real bolt) bool { return guess.Input == real.Input })
	steer(f.player, 1, func() (float64, int) { return 0, 0 })
	f.run(3 * time.Second)
	return f
}

// fire has the player's next input fire.
func (f *gunfight) fire() {
	tag := 2
	steer(f.player, 1, func() (float64, int) { tag--; return 0, tag })
}

func TestAPredictedSpawnBecomesTheServersObjectWithoutAJump(t *testing.T) {
	f, drawn := newGunfight(t), map[*engine.Proxy[bolt]]*steps{}
	f.fire()
	play := f.player.onFrame
	f.player.onFrame = func() {
		play()
		for b := range f.shown.AllShown() {
			if drawn[b] == nil {
				drawn[b] = new(steps)
			}
			drawn[b].draw(b.Shown().X)
		}
	}
	f.run(time.Second)
	f.bolts.Find(2).Destroy()
	f.run(time.Second)
	equal(t, "what the game was told", fmt.Sprint(f.log), "[shown 0 arrived destroyed 2]")
	equal(t, "the proxies that were drawn", len(drawn), 1)
	for _, s := range drawn {
		s.want(t, "the bolt", 0.16, 0.26)
	}
}

func TestAPredictedSpawnThatTheServerDoesNotMakeIsWithdrawn(t *testing.T) {
	for name, prevent := range map[string]func(*gunfight){
		"news shows that it could not fire": func(f *gunfight) { f.gun.Edit().Reload = 1 },
		"the server just does not":          func(f *gunfight) { check(f.class.Handle("Move", move)) },
		"the gun is destroyed":              func(f *gunfight) { f.gun.Destroy() },
	} {
		f := newGunfight(t)
		prevent(f)
		f.fire()
		f.run(time.Second)
		equal(t, name, fmt.Sprint(f.log), "[shown 0 withdrawn 0]")
		equal(t, "the bolts that are still drawn", len(slices.Collect(f.shown.AllShown())), 0)
	}
}

func TestPredictionSaysWhatIsWrongWithItsUse(t *testing.T) {
	f := newGunfight(t)
	equal(t, "spawning outside an input failing", f.shown.SpawnPredicted(bolt{}) != nil, true)
	p := newAction[target](t, "Target", targets).join(badLink, engine.ClientOptions{})
	equal(t, "predicting an ordinary call", fmt.Sprint(p.Predict("Shoot", func(engine.Vec2) {})),
		"Target.Shoot cannot be predicted: give it an `input` in the schema")
}
