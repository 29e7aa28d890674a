package guarantees_test

import (
	"flag"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/enginetest"
)

// The default is long enough for the numbers of packets and of fragments to wrap.
var soakTicks = flag.Int("soak", 40_000, "how many ticks the soak test runs")

type roamer struct {
	Position engine.Vec3
	Leader   engine.ObjectID
	Gold     int
}

const roamers = `
classes:
  Roamer:
    role: autonomous
    sight: 80
    relevance: {follow: leader, within: 100, linger: 200ms}
    fields:
      position: {type: vec3, precision: 0.25, predict: linear, smooth: true}
      leader: ref
      gold: {type: int, when: owner_only}
    calls:
      Ping: {to: all, reliable: true, args: {n: int}}
      Pong: {to: server, reliable: true, limit: 100, args: {n: int}}
  Drifter: {extends: Roamer, baseline: sent, rate: 10}`

// soak is a game of constant size in which everything is replaced again and again, but for its first client.
type soak struct {
	*enginetest.Rig
	random  *rand.Rand
	classes [2]*engine.Class[roamer]
	objects [16]*engine.Entity[roamer]
	mirrors []*engine.Mirror[roamer] // by peer
	hero    *engine.Entity[roamer]   // the first client's
	pings   int                      // made on the hero
	pongs   int                      // that came back
}

func (s *soak) join() {
	s.Seed++
	p := s.Join(engine.ClientOptions{})
	p.Impair(s.random.IntN(4), s.random.IntN(2), 0.1*s.random.Float64())
	m := must(engine.Watch(p.Client, "Roamer", engine.Hooks[roamer]{
		Remove: func(o *engine.Proxy[roamer], _ engine.RemoveReason) { o.Forget() },
	}))
	check(m.Handle("Ping", func(c engine.Call[roamer], n int) { check(c.Proxy.Call("Pong", n)) }))
	s.mirrors = append(s.mirrors, m)
}

// replaceClient has one leave, politely or not, and another join.
func (s *soak) replaceClient() {
	i := 1 + s.random.IntN(len(s.Peers)-1)
	if s.random.IntN(2) == 0 {
		check(s.Peers[i].Client.Close())
	}
	s.Peers, s.mirrors = slices.Delete(s.Peers, i, i+1), slices.Delete(s.mirrors, i, i+1)
	s.join()
}

// replaceObject spawns ahead of the last, so that the world drifts through ever new cells of the index.
func (s *soak) replaceObject(i int) {
	if old := s.objects[i]; old != nil && s.random.IntN(4) == 0 {
		old.TearOff()
	} else if old != nil {
		old.Destroy()
	}
	state := roamer{Position: at(s.hero.Get().Position.X + float64(s.random.IntN(300)-100))}
	if leader := s.objects[s.random.IntN(len(s.objects))]; leader != nil && s.random.IntN(3) == 0 {
		state.Leader = leader.ID()
	}
	o, p := s.classes[i%2].Spawn(state), s.Peers[s.random.IntN(len(s.Peers))]
	switch s.objects[i] = o; s.random.IntN(4) {
	case 0:
		check(o.SetOwner(p.Conn))
	case 1:
		o.Show(p.Conn)
	case 2:
		p.Conn.SetViews(engine.ViewFrom(o.Object))
	}
	check(o.Call("Ping", -1))
}

func (s *soak) play(ticks int) {
	for range ticks {
		tick := s.Server.NextTick()
		if tick%150 == 0 {
			s.replaceClient()
		}
		if tick%5 == 0 {
			s.replaceObject(s.random.IntN(len(s.objects)))
		}
		if tick%3 == 0 {
			check(s.hero.Call("Ping", s.pings))
			s.pings++
		}
		s.hero.Edit().Position.X += 0.5
		o := s.objects[s.random.IntN(len(s.objects))].Edit()
		o.Position.X, o.Gold = o.Position.X+4, int(tick)
		s.Step(1)
	}
}

func liveBytes() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestALongGameEndsConvergedWithLevelMemory(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts no goroutine, and is slow under the race detector")
	}
	s := &soak{Rig: enginetest.New(t, roamers, engine.ServerOptions{}), random: rand.New(rand.NewPCG(9, 10))}
	s.classes = [2]*engine.Class[roamer]{must(engine.Bind[roamer](s.Server, "Roamer")), must(engine.Bind[roamer](s.Server, "Drifter"))}
	check(s.classes[0].Handle("Pong", func(n int) {
		if n >= 0 {
			equal(t, "the next call", n, s.pongs)
			s.pongs++
		}
	}))
	for range 3 {
		s.join()
	}
	s.hero = s.classes[0].Spawn(roamer{}, engine.OwnedBy(s.Peers[0].Conn))
	for i := range s.objects {
		s.replaceObject(i)
	}

	s.play(*soakTicks / 4)
	early := liveBytes()
	s.play(*soakTicks - *soakTicks/4)
	late := liveBytes()
	t.Logf("the heap holds %d bytes after a quarter of the run, and %d at its end", early, late)
	if late > early+256<<10 {
		t.Errorf("the heap grew from %d to %d bytes", early, late)
	}

	s.Step(330) // past every linger, and the timeout of those that left with no goodbye
	s.Settle()
	equal(t, "the calls that came back", s.pongs, s.pings)
	equal(t, "the clients", s.Server.Stats().Clients, len(s.Peers))
	for i, p := range s.Peers {
		check(p.Client.Err())
		s.wantConverged(p, s.mirrors[i])
	}
	if packets := s.Peers[0].Conn.Stats().PacketsSent; packets < 1<<15 {
		t.Errorf("%d packets are too few for their numbers to wrap", packets)
	}
}

func (s *soak) wantConverged(p *enginetest.Peer, m *engine.Mirror[roamer]) {
	relevant := 0
	for _, o := range append(s.objects[:], s.hero) {
		if o.RemoteRole(p.Conn) == engine.RoleNone {
			continue
		}
		relevant++
		got, want := m.Find(o.ID()).Get(), o.Get()
		if m.Find(want.Leader) == nil {
			want.Leader = 0
		}
		if o.OwningConn() != p.Conn {
			want.Gold = 0
		}
		equal(s.T, "a client's copy", got, want)
	}
	equal(s.T, "a client's objects", m.Len(), relevant)
}
