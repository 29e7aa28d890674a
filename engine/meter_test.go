package engine_test

import (
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/enginetest"
)

func TestAMeterCountsByClassAndClient(t *testing.T) {
	type thing struct{ N int }
	for _, workers := range []int{1, 2} {
		r := enginetest.New(t, `
tick_rate: 10
classes:
  Busy: {fields: {n: {type: int, range: [0, 65535]}}}
  Still: {fields: {n: {type: int, range: [0, 65535]}}}
`, engine.ServerOptions{Workers: workers})
		busy, _ := engine.Bind[thing](r.Server, "Busy")
		still, _ := engine.Bind[thing](r.Server, "Still")
		rich, poor := r.Join(engine.ClientOptions{}), r.Join(engine.ClientOptions{})
		clock := time.Unix(1, 0)
		meter := r.Server.Meter(func() time.Time {
			clock = clock.Add(time.Millisecond)
			return clock
		})
		still.Spawn(thing{1})
		r.Step(10)
		poor.Conn.SetBudget(2000)
		for range 100 {
			busy.Spawn(thing{})
		}
		for tick := range 50 {
			for e := range busy.All() {
				e.Edit().N = (tick*7919 + int(e.ID())*31337) % 65536
			}
			r.Step(1)
		}

		m := meter.Read()
		if got := m.ByClass[1]; got.Name != "Still" || got.StatesSent != 2 || got.StatesDeferred != 0 || got.LongestWait != 0 {
			t.Errorf("the class that never changes has %+v", got)
		}
		got := m.ByClass[0]
		if got.StatesSent+got.StatesDeferred < 9900 || got.StatesSent+got.StatesDeferred > 10_000 || got.LongestWait < time.Second {
			t.Errorf("100 objects changed for 2 clients on 50 ticks, and their class has %+v", got)
		}
		if got.StateBytes > m.BytesSent || got.StateBytes < m.BytesSent*3/4 {
			t.Errorf("the states took %d bytes of %d", got.StateBytes, m.BytesSent)
		}
		first, second := m.ByClient[0], m.ByClient[1]
		if first.BytesSent != rich.Conn.Stats().BytesSent || first.StatesDeferred != 0 || second.StatesDeferred != got.StatesDeferred {
			t.Errorf("the clients have %+v and %+v", first, second)
		}
		// Receiving and replicating each take one step of the clock.
		h := m.TickTime
		if h.Count != 60 || h.Sum != 120*time.Millisecond || h.Buckets[5].Count != 0 || h.Buckets[6] != (engine.HistogramBucket{AtMost: 3200 * time.Microsecond, Count: 60}) {
			t.Errorf("the ticks took %+v", h)
		}
	}
}
