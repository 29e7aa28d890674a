package guarantees_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/repwright/repwright/engine"
)

type actor struct {
	Position            engine.Vec3
	Base                engine.ObjectID
	Static, Gone, Unlit bool
	Health              int
}

const actors = `
classes:
  Actor:
    role: autonomous
    relevance: {always: static, follow: base, never: gone, within: 100, when: "!unlit && net.line_of_sight", linger: 1s}
    fields: {position: {type: vec3, precision: 0.01}, base: ref, static: bool, gone: bool, unlit: bool, health: int}
  Scout: {extends: Actor, sight: 20}
  Bag: {extends: Actor, relevance: {owner_only: true}}
  Gun: {extends: Actor, relevance: {follow: owner}}
  Rule: {extends: Actor, role: none}`

func at(x float64) engine.Vec3 { return engine.Vec3{X: x} }

func lookFrom(c *engine.Conn, x float64) { c.SetViews(engine.ViewAt(at(x), engine.Vec3{})) }

func TestTheFirstStepThatAnswersStands(t *testing.T) {
	g := newGame[actor](t, "Actor", actors)
	p := g.join()
	spawn := func(class *engine.Class[actor], a actor, owner engine.Owner) *engine.Entity[actor] {
		return class.Spawn(a, engine.OwnedBy(owner))
	}
	bags, guns := must(engine.Bind[actor](g.Server, "Bag")), must(engine.Bind[actor](g.Server, "Gun"))
	rules := must(engine.Bind[actor](g.Server, "Rule"))
	near, far := spawn(g.class, actor{Position: at(100)}, nil), spawn(g.class, actor{Position: at(100.01)}, nil)
	camera := spawn(g.class, actor{Gone: true}, nil)
	p.Conn.SetViews(engine.ViewFrom(camera.Object))
	shown, hidden, rule := spawn(g.class, actor{Gone: true}, nil), spawn(g.class, actor{Static: true}, p.Conn), spawn(rules, actor{}, p.Conn)
	shown.Show(p.Conn)
	rule.Show(p.Conn)
	hidden.Hide(p.Conn)
	cases := map[string]struct {
		object *engine.Entity[actor]
		want   bool
	}{
		"role none, though shown and owned": {rule, false},
		"shown, though never":               {shown, true},
		"hidden, though always and owned":   {hidden, false},
		"always, though far and never":      {spawn(g.class, actor{Position: at(900), Static: true, Gone: true}, nil), true},
		"owned, though never":               {spawn(g.class, actor{Gone: true}, p.Conn), true},
		"viewed from, though never":         {camera, true},
		"owner_only, owned":                 {spawn(bags, actor{}, p.Conn), true},
		"owner_only, another's":             {spawn(bags, actor{}, nil), false},
		"following a near object":           {spawn(g.class, actor{Position: at(900), Base: near.ID(), Gone: true}, nil), true},
		"following a far object":            {spawn(g.class, actor{Base: far.ID()}, nil), false},
		"following a far owner":             {spawn(guns, actor{}, far), false},
		"following no owner":                {spawn(guns, actor{}, nil), true},
		"never":                             {spawn(g.class, actor{Gone: true}, nil), false},
		"just within":                       {near, true},
		"just beyond":                       {far, false},
		"when is false":                     {spawn(g.class, actor{Unlit: true}, nil), false},
	}
	g.Settle()
	for name, c := range cases {
		equal(t, "having the object that is "+name, p.has(c.object), c.want)
	}
}

func TestAnObjectLingersAfterWithinButNotAfterNever(t *testing.T) {
	g := newGame[actor](t, "Actor", actors)
	p := g.join()
	lookFrom(p.Conn, 0)
	walker, ghost := g.class.Spawn(actor{}), g.class.Spawn(actor{})
	rider := g.class.Spawn(actor{Base: walker.ID()})
	g.Settle()
	walker.Edit().Position, ghost.Edit().Gone = at(500), true
	g.Step(30)
	equal(t, "having the walker, its rider and the ghost after 30 ticks", [3]bool{p.has(walker), p.has(rider), p.has(ghost)}, [3]bool{true, true, false})
	equal(t, "the lingering walker's position", p.sees(t, walker).Position, at(500))
	g.Step(1)
	equal(t, "having the walker or its rider after 31", p.has(walker) || p.has(rider), false)
}

func TestObjectsThatFollowEachOtherAnswerForThemselves(t *testing.T) {
	g := newGame[actor](t, "Actor", actors)
	p := g.join()
	lookFrom(p.Conn, 0)
	a, b := g.class.Spawn(actor{}), g.class.Spawn(actor{Position: at(500)})
	a.Edit().Base, b.Edit().Base = b.ID(), a.ID()
	g.Settle()
	equal(t, "having the near and the far one", [2]bool{p.has(a), p.has(b)}, [2]bool{true, false})
}

func TestLineOfSightIsAskedAgainOnEveryTick(t *testing.T) {
	open := false
	g := newGameWith[actor](t, "Actor", actors, engine.ServerOptions{LineOfSight: func(_, _ engine.Vec3) bool { return open }})
	p, o := g.join(), g.class.Spawn(actor{Position: at(10)})
	lookFrom(p.Conn, 0)
	g.Settle()
	equal(t, "having it behind a door", p.has(o), false)
	open = true
	g.Step(1)
	equal(t, "having it once the door opens", p.has(o), true)
}

func TestAnOwnerSeesAsFarAsItsScoutsSight(t *testing.T) {
	g := newGame[actor](t, "Actor", actors)
	p, other := g.join(), g.join()
	scout := must(engine.Bind[actor](g.Server, "Scout")).Spawn(actor{Position: at(500)}, engine.OwnedBy(p.Conn))
	seen, unseen := g.class.Spawn(actor{Position: at(519)}), g.class.Spawn(actor{Position: at(521)})
	g.Settle()
	equal(t, "having what is in sight, and what is not", [2]bool{p.has(seen), p.has(unseen)}, [2]bool{true, false})
	check(scout.SetOwner(other.Conn))
	g.Step(40)
	equal(t, "the old and the new owner having it", [2]bool{p.has(seen), other.has(seen)}, [2]bool{false, true})
	scout.Destroy()
	g.Step(40)
	equal(t, "having it once the scout is gone", other.has(seen), false)
}

func TestAnObjectHiddenChangedAndShownWithItsRemovalLost(t *testing.T) {
	g := newGame[actor](t, "Actor", actors)
	p, o := g.join(), g.class.Spawn(actor{Static: true, Health: 1})
	g.Settle()
	o.Hide(p.Conn)
	g.losing(p, 1)
	o.Edit().Health = 2
	check(o.SetOwner(p.Conn))
	g.losing(p, 1)
	o.ResetVisibility(p.Conn)
	g.Settle()
	equal(t, "health", p.sees(t, o).Health, 2)
	p.wantLog(t, "spawn 1 simulated", "remove 1 irrelevant", "spawn 1 autonomous")
}

func TestTheIndexAgreesWithPlainDistancesThroughWalksAndTeleports(t *testing.T) {
	type dot struct{ Position engine.Vec3 }
	g := newGame[dot](t, "Dot", `classes: {Dot: {relevance: {within: 50}, fields: {position: {type: vec3, bits: 64}}}}`)
	random := rand.New(rand.NewPCG(3, 4))
	move := func(p engine.Vec3) engine.Vec3 {
		if random.IntN(60) == 0 {
			return engine.Vec3{X: random.Float64()*300 - 150, Y: random.Float64()*300 - 150, Z: random.Float64() * 30}
		}
		return engine.Vec3{X: p.X + random.Float64()*2 - 0.8, Y: p.Y + random.Float64()*2 - 1, Z: p.Z}
	}
	dots := make([]*engine.Entity[dot], 200)
	for i := range dots {
		dots[i] = g.class.Spawn(dot{})
	}
	players, eyes := []*player[dot]{g.join(), g.join(), g.join()}, [3][2]engine.Vec3{}
	for tick := range 400 {
		for _, d := range dots {
			d.Edit().Position = move(d.Get().Position)
		}
		i := random.IntN(len(dots))
		dots[i].Destroy()
		dots[i] = g.class.Spawn(dots[i].Get())
		for i, p := range players {
			eyes[i] = [2]engine.Vec3{move(eyes[i][0]), move(eyes[i][1])}
			p.Conn.SetViews(engine.ViewAt(eyes[i][0], at(1)), engine.ViewAt(eyes[i][1], at(1)))
		}
		g.Step(1)
		for i, p := range players {
			for _, d := range dots {
				near := false
				for _, eye := range eyes[i] {
					to := d.Get().Position
					near = near || math.Hypot(math.Hypot(to.X-eye.X, to.Y-eye.Y), to.Z-eye.Z) <= 50
				}
				if relevant := d.RemoteRole(p.Conn) != engine.RoleNone; relevant != near {
					t.Fatalf("tick %d, client %d, object %d: relevant is %v", tick, i, d.ID(), relevant)
				}
			}
		}
	}
}
