package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/enginetest"
)

const typedDesign = `
client: {team: Team}
enums: {Team: [red, blue]}
structs:
  Shot:
    fields:
      start: {type: vec3, range: [-100, 100], precision: 1}
      far: {type: bool, derive: "length(start) > 10"}
      trail: {type: int, replicate: false}
classes:
  Actor:
    fields:
      position: {type: vec3, range: [-100, 100], precision: 0.25}
  Pawn:
    extends: Actor
    role: autonomous
    fields:
      health: {type: int, range: [0, 100], default: 100, notify: true}
      order: {type: string, when: client.team == Team.blue}
      target: {type: ref, notify: true}
      last_shot: Shot
      bag: {type: array, of: string, notify: true}
      scores: {type: map, key: Team, of: int, notify: true}
      motto: {type: string, default: onward}
    calls:
      Fire: {to: server, reliable: true, args: {shot: Shot, power: float}}
      Point: {to: all, reliable: true, args: {at: ref, team: Team}}
  Rocket:
    fields:
      position: {type: vec3, when: initial_only, simulate: "position + vec3(30, 0, 0) * dt"}
`

type actorState struct{ Position engine.Vec3 }

type shotState struct {
	Start engine.Vec3
	Far   bool
	Trail int64
}

type pawnState struct {
	actorState
	Health   int
	Order    string
	Target   engine.ObjectID
	LastShot shotState
	Bag      []string
	Scores   map[string]int64
}

type (
	pawnProxy = engine.Proxy[pawnState]
	pawnCall  = engine.Call[pawnState]
)

// typedGame is a server and one client that owns a pawn, and what the client's hooks have heard since.
type typedGame struct {
	*enginetest.Rig
	player *enginetest.Peer
	pawns  *engine.Class[pawnState]
	hero   *engine.Entity[pawnState]
	mirror *engine.Mirror[pawnState]
	me     *pawnProxy
	heard  []string
}

func newTypedGame(t *testing.T) *typedGame {
	g := &typedGame{Rig: enginetest.New(t, typedDesign, engine.ServerOptions{})}
	g.player = g.Join(engine.ClientOptions{})
	g.pawns = mustGet(engine.Bind[pawnState](g.Server, "Pawn"))
	g.mirror = mustGet(engine.Watch(g.player.Client, "Pawn", engine.Hooks[pawnState]{
		Spawn:      func(p *pawnProxy) { g.hear("spawn %v", p.Role()) },
		RoleChange: func(p *pawnProxy) { g.hear("role %v", p.Role()) },
		Remove:     func(p *pawnProxy, why engine.RemoveReason) { g.hear("remove %v", why) },
	}))
	g.hero = g.pawns.Spawn(g.pawns.Defaults(), engine.OwnedBy(g.player.Conn))
	g.expect(t, "spawn autonomous")
	g.me = g.mirror.Find(g.hero.ID())
	return g
}

func (g *typedGame) hear(format string, args ...any) {
	g.heard = append(g.heard, fmt.Sprintf(format, args...))
}

// expect lets the game settle, and checks what was heard meanwhile.
func (g *typedGame) expect(t *testing.T, want ...string) {
	t.Helper()
	g.Settle()
	if !slices.Equal(g.heard, want) {
		t.Fatalf("heard %q, want %q", g.heard, want)
	}
	g.heard = nil
}

func mustGet[T any](v T, err error) T {
	mustDo(err)
	return v
}

func mustDo(err error) {
	if err != nil {
		panic(err)
	}
}

func TestAStructArrivesQuantizedAndDerived(t *testing.T) {
	g := newTypedGame(t)
	*g.hero.Edit() = pawnState{
		actorState{engine.Vec3{X: 1.3}}, 7, "secret", g.hero.ID(), shotState{Start: engine.Vec3{Y: 20}, Trail: 5},
		[]string{"rope"}, map[string]int64{"blue": 2, "red": 1},
	}
	g.expect(t)
	want := g.hero.Get()
	want.Position.X, want.Order, want.LastShot.Far, want.LastShot.Trail = 1.25, "", true, 0
	if diff := cmp.Diff(want, g.me.Get(), cmp.AllowUnexported(want)); diff != "" {
		t.Error(diff)
	}
}

func TestEachSideMayBindItsOwnPartOfAClass(t *testing.T) {
	g := newTypedGame(t)
	g.hero.Edit().Position.Z = 4
	g.expect(t)
	actors := mustGet(engine.Watch(g.player.Client, "Actor", engine.Hooks[actorState]{}))
	mottos := mustGet(engine.Watch(g.player.Client, "Pawn", engine.Hooks[struct{ Motto string }]{}))
	if z, motto := actors.Find(g.hero.ID()).Get().Position.Z, mottos.Find(g.hero.ID()).Get().Motto; z != 4 || motto != "onward" {
		t.Errorf("z is %v and the motto %q", z, motto)
	}
}

func TestSettingAClientValueOpensItsFields(t *testing.T) {
	g := newTypedGame(t)
	g.hero.Edit().Order = "hold"
	g.expect(t)
	mustDo(g.player.Conn.Set("team", "blue"))
	g.expect(t)
	if got := g.me.Get().Order; got != "hold" {
		t.Errorf("the order is %q", got)
	}
}

func TestANotifyGetsTheOldValueAfterTheWholeUpdate(t *testing.T) {
	g := newTypedGame(t)
	mustDo(engine.Notify(g.mirror, "health", func(p *pawnProxy, old int) {
		g.hear("%d to %d with %v", old, p.Get().Health, p.Get().Bag)
	}))
	g.hero.Edit().Health, g.hero.Edit().Bag = 60, []string{"bandage"}
	g.expect(t, "100 to 60 with [bandage]")
}

func TestANotifyGetsTheChangedItems(t *testing.T) {
	g := newTypedGame(t)
	g.hero.Edit().Bag, g.hero.Edit().Scores = []string{"a", "b", "c"}, map[string]int64{"red": 1}
	g.expect(t)
	mustDo(engine.NotifyItems(g.mirror, "bag", func(_ *pawnProxy, c []engine.ItemChange[int, string]) { g.hear("%v", c) }))
	mustDo(engine.NotifyItems(g.mirror, "scores", func(_ *pawnProxy, c []engine.ItemChange[string, int64]) { g.hear("%v", c) }))
	g.hero.Edit().Bag, g.hero.Edit().Scores["red"] = []string{"b", "c", "d"}, 5
	g.expect(t, "[{removed 0 a } {added 2  d}]", "[{changed red 1 5}]")
}

func TestAReferenceReadsNullUntilItsObjectArrives(t *testing.T) {
	g := newTypedGame(t)
	mustDo(engine.Notify(g.mirror, "target", func(p *pawnProxy, old engine.ObjectID) {
		g.hear("target was %d, found %v", old, g.mirror.Find(p.Get().Target) != nil)
	}))
	enemy := g.pawns.Spawn(pawnState{})
	enemy.Hide(g.player.Conn)
	g.hero.Edit().Target = enemy.ID()
	g.expect(t)
	enemy.Show(g.player.Conn)
	g.expect(t, "spawn simulated", "target was 0, found true")
}

func TestALocalWriteLastsUntilThatFieldArrives(t *testing.T) {
	g := newTypedGame(t)
	g.me.Edit().Health, g.me.Edit().LastShot.Trail = 1, 9
	g.hero.Edit().LastShot.Start.X = 3
	g.expect(t)
	if got := g.me.Get(); got.Health != 1 || got.LastShot != (shotState{Start: engine.Vec3{X: 3}, Trail: 9}) {
		t.Fatalf("got %+v", got)
	}
	g.hero.Edit().Health = 50
	g.expect(t)
	if got := g.me.Get().Health; got != 50 {
		t.Errorf("health is %d", got)
	}
}

func TestShownRunsAheadOfReceived(t *testing.T) {
	g := newTypedGame(t)
	rockets := mustGet(engine.Watch(g.player.Client, "Rocket", engine.Hooks[actorState]{}))
	id := mustGet(engine.Bind[actorState](g.Server, "Rocket")).Spawn(actorState{}).ID()
	g.Step(30)
	if r := rockets.Find(id); r.Get().Position.X != 0 || r.Shown().Position.X < 20 || r.Shown().Position.X > 31 {
		t.Errorf("received %v, shown %v", r.Get(), r.Shown())
	}
}

func TestHooksFollowAnObjectsLife(t *testing.T) {
	g := newTypedGame(t)
	mustDo(g.hero.SetOwner(nil))
	g.expect(t, "role simulated")
	g.hero.Hide(g.player.Conn)
	g.expect(t, "remove irrelevant")
	g.hero.Show(g.player.Conn)
	g.expect(t, "spawn simulated")
	g.me.Forget() // the first proxy, long gone
	if n := len(slices.Collect(g.mirror.All())); n != 1 || g.mirror.Len() != 1 {
		t.Fatalf("%d proxies", n)
	}
	g.hero.Destroy()
	g.expect(t, "remove destroyed")
	if g.mirror.Find(g.hero.ID()) != nil || g.pawns.Find(g.hero.ID()) != nil {
		t.Error("a destroyed object is still found")
	}
}

func TestATornOffCopyStaysWithAuthorityUntilForgotten(t *testing.T) {
	g := newTypedGame(t)
	g.hero.Edit().Health = 0
	g.hero.TearOff()
	g.expect(t, "remove torn_off")
	if g.mirror.Find(g.hero.ID()) != g.me || g.me.Role() != engine.RoleAuthority || g.me.Shown().Health != 0 {
		t.Fatalf("role %v, state %+v", g.me.Role(), g.me.Get())
	}
	g.me.Forget()
	if g.mirror.Len() != 0 {
		t.Error("it is still there")
	}
}

func TestALoopOverAllMaySpawnAndDestroy(t *testing.T) {
	g := newTypedGame(t)
	for generation := range 6 {
		visited := 0
		for pawn := range g.pawns.All() {
			visited++
			pawn.Destroy()
			g.pawns.Spawn(pawnState{})
			g.pawns.Spawn(pawnState{})
		}
		if visited != 1<<generation {
			t.Fatalf("generation %d had %d", generation, visited)
		}
	}
}

func TestOneFunctionRunsLocallyAndForwardsItself(t *testing.T) {
	g := newTypedGame(t)
	fire := func(c pawnCall, shot shotState, power float32) {
		g.hear("network %v, by player %v: %v %v", c.FromNetwork, c.Sender == g.player.Conn, shot.Start.X, power)
		c.Edit().Health--
		mustDo(c.Forward())
	}
	mustDo(g.pawns.Handle("Fire", fire))
	mustDo(g.mirror.Handle("Fire", fire))
	mustDo(g.me.Run("Fire", &shotState{Start: engine.Vec3{X: 2.4}}, 3))
	g.expect(t, "network false, by player false: 2.4 3", "network true, by player true: 2 3")
	if g.hero.Get().Health != 99 || g.me.Get().Health != 99 {
		t.Errorf("server %d, client %d", g.hero.Get().Health, g.me.Get().Health)
	}
}

func TestAnObjectStandsForAReferenceInACall(t *testing.T) {
	g := newTypedGame(t)
	mustDo(g.mirror.Handle("Point", func(at engine.ObjectID, team string) { g.hear("%v %s", at == g.hero.ID(), team) }))
	mustDo(g.hero.Call("Point", g.hero, 1))
	mustDo(g.hero.Call("Point", nil, "red"))
	g.expect(t, "true blue", "false red")
}

func TestMistakesWithTheTypedAPIAreNamed(t *testing.T) {
	g := newTypedGame(t)
	second := func(_ any, err error) error { return err }
	for want, err := range map[string]error{
		`no class "Pwan"; did you mean "Pawn"?`:  second(engine.Bind[pawnState](g.Server, "Pwan")),
		"Pawn is already bound":                  second(engine.Bind[pawnState](g.Server, "Pawn")),
		"does not fit class Actor: field Health": second(engine.Watch(g.player.Client, "Actor", engine.Hooks[pawnState]{})),
		`no call "fire"; did you mean "Fire"?`:   g.pawns.Handle("fire", func() {}),
		"is a int, not a function":               g.pawns.Handle("Fire", 3),
		"then (shot struct, power float)":        g.pawns.Handle("Fire", func(pawnCall, shotState) {}),
		"Pawn.Fire: argument power: string":      g.pawns.Handle("Fire", func(shotState, string) {}),
		"returns nothing":                        g.pawns.Handle("Fire", func(shotState, float64) error { return nil }),
		"and was given 1":                        g.hero.Call("Point", g.hero),
		"team: not a value of Team":              g.hero.Call("Point", g.hero, "green"),
		"nil is no float":                        g.me.Call("Fire", shotState{}, nil),
		"Pawn.Point has no handler":              g.hero.Run("Point", nil, 0),
		"Fire":                                   g.hero.Call("Fire", shotState{}, 1),
		"Point":                                  g.me.Call("Point", nil, 0),
		`no client value "teem"`:                 g.player.Conn.Set("teem", "red"),
		"client.team: bool cannot hold":          g.player.Conn.Set("team", true),
		"order lacks `notify: true`":             engine.Notify(g.mirror, "order", func(*pawnProxy, string) {}),
		"Pawn.health: string cannot hold":        engine.Notify(g.mirror, "health", func(*pawnProxy, string) {}),
		"has no items":                           engine.NotifyItems(g.mirror, "health", func(*pawnProxy, []engine.ItemChange[int, int]) {}),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestABaseClassHandlerServesSubclassesThatEmbedItsStruct(t *testing.T) {
	type door struct{ Open bool }
	type vault struct {
		Gold int64
		door
	}
	rig := enginetest.New(t, `
classes:
  Door: {fields: {open: bool}, calls: {Push: {to: server, reliable: true}}}
  Vault: {extends: Door, fields: {gold: int}}`, engine.ServerOptions{})
	peer := rig.Join(engine.ClientOptions{})
	mustDo(mustGet(engine.Bind[door](rig.Server, "Door")).Handle("Push", func(c engine.Call[door]) { c.Edit().Open = true }))
	bank := mustGet(engine.Bind[vault](rig.Server, "Vault")).Spawn(vault{Gold: 5}, engine.OwnedBy(peer.Conn))
	doors := mustGet(engine.Watch(peer.Client, "Door", engine.Hooks[door]{Spawn: func(p *engine.Proxy[door]) { mustDo(p.Call("Push")) }}))
	rig.Step(5)
	if got := bank.Get(); got != (vault{5, door{true}}) || !doors.Find(bank.ID()).Get().Open {
		t.Errorf("the vault is %+v", got)
	}
}

const misnamedDesign = `
enums: {Team: [red, blue]}
structs: {Flag: {fields: {team: {type: Team, default: blue}, kind: class, allies: {type: flags, of: Team}}}}
classes:
  Base:
    fields: {flag: Flag}
    calls: {Raise: {to: all, args: {flags: {type: map, key: Team, of: {type: array, of: {type: oneof, of: [Flag]}}}}}}
`

type misnamed struct {
	Team, Kind string
	Allies     []string
}

func TestANameThatTheSchemaLacksIsAWarningInStateAndAnErrorInACall(t *testing.T) {
	type base struct{ Flag misnamed }
	type option struct{ Flag *misnamed }
	for _, bad := range []misnamed{{Team: "green"}, {Kind: "Tower"}, {Allies: []string{"green"}}} {
		rig := enginetest.New(t, misnamedDesign, engine.ServerOptions{})
		mirror := mustGet(engine.Watch(rig.Join(engine.ClientOptions{}).Client, "Base", engine.Hooks[base]{}))
		b := mustGet(engine.Bind[base](rig.Server, "Base")).Spawn(base{bad})
		rig.Settle()
		if diff := cmp.Diff(misnamed{Team: "blue"}, mirror.Find(b.ID()).Get().Flag); diff != "" || len(rig.Server.Warnings()) != 1 {
			t.Errorf("%+v gave warnings %v\n%s", bad, rig.Server.Warnings(), diff)
		}
		mustDo(b.Call("Raise", map[string][]option{"red": {{}, {&misnamed{Kind: "Base"}}}}))
		if b.Call("Raise", map[string][]option{"red": {{&bad}}}) == nil || b.Call("Raise", map[string][]option{"green": nil}) == nil {
			t.Errorf("a call took %+v", bad)
		}
	}
}
