// Package measure turns the trace of a run into figures: where the bits went, what quantizing and waiting did to
// the values, and what deserves a look. Nothing here estimates. Bits, waits and staleness are counted in full;
// errors and drift are measured on a share of the objects each tick, in turn.
package measure

import (
	"cmp"
	"maps"
	"slices"

	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

const (
	errorSamples = 6  // objects of each class a tick, so that a rare class is not lost in a crowd
	driftSamples = 32 // objects of each client a tick
	maxWaits     = 50
)

// Surveyor watches a run from its first tick to its last.
type Surveyor struct {
	run    stage.Run
	server drive.Server
	design *model.Design
	only   string // the client to cover; "" for all

	traffic  *Traffic
	rounding rounding
	clients  []*client // as run.Clients
	covered  int
	classes  []insight.ClassQuality
	waits    map[string]insight.Wait // by the object's name
	living   []int                   // by class
	passed   []int                   // by class, while sampling
	state    []value.Value
	held     []unit.ObjectID
}

// client is what a survey keeps of one client. The fields from lag on are only for those that it covers.
type client struct {
	*stage.Client
	meter   *Meter
	peak    unit.BitRate
	full    streak // ticks on which its last second had all but used the budget
	covered bool

	lag      Lag
	starved  streak // ticks on which the budget left something waiting
	flickers map[string]*flicker
}

// streak counts the ticks on which something held.
type streak struct{ ticks, first unit.Tick }

func (s *streak) add(tick unit.Tick) {
	if s.ticks++; s.ticks == 1 {
		s.first = tick
	}
}

// NewSurveyor starts on a run that has not begun. It covers the client of that name, or all of them for "".
func NewSurveyor(run stage.Run, ticks unit.Tick, only string) *Surveyor {
	_, server := run.Server()
	s := &Surveyor{run: run, server: server, design: run.Design(), only: only, waits: map[string]insight.Wait{}}
	s.living, s.passed = make([]int, len(s.design.Classes)), make([]int, len(s.design.Classes))
	s.traffic = NewTraffic(s.design, ticks, server.StandIns())
	s.rounding = rounding{ledger: s.traffic.ledger, fields: map[*model.Class][]*account{}}
	for _, c := range s.design.Classes {
		s.classes = append(s.classes, insight.ClassQuality{Class: c.Name, Series: insight.Series(c.Index)})
	}
	run.Observe(stage.Observer{Packet: s.packet, Queue: s.queue, Relevance: s.relevance, Object: s.object})
	return s
}

// BeginTick takes on any new clients. Call it before each Step of the scenario's duration.
func (s *Surveyor) BeginTick() {
	for _, joined := range s.run.Clients()[len(s.clients):] {
		c := &client{Client: joined, meter: NewMeter(s.design.TickRate), covered: s.only == "" || s.only == joined.Name}
		if s.clients = append(s.clients, c); c.covered {
			s.covered++
			c.flickers = map[string]*flicker{}
			s.run.SetDetail(joined, trace.Values)
		}
	}
}

// EndTick measures the tick just played, and reports whether a Survey taken now is whole up to it.
func (s *Surveyor) EndTick() bool {
	tick := s.traffic.played
	s.sampleErrors(tick)
	var budget unit.BitRate
	for _, c := range s.clients {
		c.meter.Read(c.Down.Bytes)
		c.peak = max(c.peak, c.meter.Rate())
		if c.Present() && c.meter.Rate() >= c.Budget-c.Budget/20 {
			c.full.add(tick)
		}
		if c.covered {
			budget += c.Budget
		}
		if c.covered && c.Present() {
			s.sampleCopies(c, tick)
		}
	}
	whole := s.traffic.EndTick(budget / unit.BitRate(max(s.covered, 1)))
	if s.over() {
		for _, c := range s.clients {
			s.run.SetDetail(c.Client, trace.Off)
		}
	}
	return whole
}

// over reports whether the run is past its duration, and settling.
func (s *Surveyor) over() bool { return s.traffic.played >= s.traffic.ticks }

func (s *Surveyor) covers(c *stage.Client) *client {
	if c.Index < len(s.clients) && s.clients[c.Index].covered && !s.over() {
		return s.clients[c.Index]
	}
	return nil
}

func (s *Surveyor) packet(p *stage.Packet) {
	if s.covers(p.Client) != nil {
		s.traffic.Packet(p.Up, p.Lost, p.Spans)
	}
}

func (s *Surveyor) object(o *stage.Object) {
	if !o.Gone {
		s.living[o.Class.Index]++
		return
	}
	s.living[o.Class.Index]--
	for _, c := range s.clients {
		c.lag.Forget(o.ID)
	}
}

func (s *Surveyor) queue(of *stage.Client, tick unit.Tick, queue []trace.Queued) {
	c := s.covers(of)
	if c == nil {
		return
	}
	c.lag.Queue(tick, queue)
	starved := false
	for _, q := range queue {
		if q.Outcome == trace.Sent {
			continue
		}
		starved = starved || q.Outcome == trace.OverBudget
		seconds := insight.Seconds(s.design, q.Waited+1)
		if o := s.run.Object(q.Object); o != nil && seconds > s.waits[o.Name].Seconds {
			at := insight.Moment{Object: o.Name, Client: c.Name, Tick: tick}
			s.waits[o.Name] = insight.Wait{Moment: at, Class: insight.Series(o.Class.Index), Seconds: seconds}
		}
	}
	if starved {
		c.starved.add(tick)
		s.traffic.bucket.Starved = true
	}
}

func (s *Surveyor) relevance(of *stage.Client, id unit.ObjectID, relevant bool, step trace.Step) {
	c, o := s.covers(of), s.run.Object(id)
	if c == nil || o == nil {
		return
	}
	if !relevant {
		c.lag.Forget(id)
	}
	if f := c.flickers[o.Name]; relevant && f != nil {
		f.enter(id, s.traffic.played, unit.Tick(flickerSeconds*s.design.TickRate))
	} else if !relevant && step != trace.StepGone {
		if f == nil {
			f = &flicker{class: o.Class.Name}
			c.flickers[o.Name] = f
		}
		f.life, f.left, f.step = id, s.traffic.played, step
	}
}

// turn reports whether the i-th of n things is among the few that are sampled on a tick.
func turn(i, n, few int, tick unit.Tick) bool { return n <= few || (i+int(tick))%(n/few+1) == 0 }

func (s *Surveyor) sampleErrors(tick unit.Tick) {
	clear(s.passed)
	for o := range s.run.Objects() {
		class := o.Class.Index
		if s.passed[class]++; turn(s.passed[class], s.living[class], errorSamples, tick) {
			s.state = s.server.State(o.ID, s.state[:0])
			s.rounding.sample(o, s.state)
		}
	}
}

func (s *Surveyor) sampleCopies(c *client, tick unit.Tick) {
	c.lag.Catch(c.Side, tick, func(id unit.ObjectID, age unit.Tick) {
		o := s.run.Object(id)
		if o == nil {
			return
		}
		// Objects come in no fixed order, so a tie within a tick goes to the first name.
		q, seconds := &s.classes[o.Class.Index], insight.Seconds(s.design, age)
		if q.Stale.Add(seconds) || seconds == q.Stale.Worst && tick-1 == q.StaleAt.Tick && o.Name < q.StaleAt.Object {
			q.StaleAt = insight.Moment{Object: o.Name, Client: c.Name, Tick: tick - 1}
		}
	})
	s.held = c.Side.Objects(s.held[:0])
	for _, id := range s.held {
		if !turn(int(id), len(s.held), driftSamples, tick) {
			continue
		}
		o := s.run.Object(id)
		if o == nil || o.Gone {
			continue
		}
		if shown, ok := c.lag.Shown(c.Side, o); ok {
			if q := &s.classes[o.Class.Index]; q.Drift.Add(Drift(o, shown)) {
				q.DriftAt = insight.Moment{Object: o.Name, Client: c.Name, Tick: tick}
			}
		}
	}
}

// Drift returns how far a place is from where an object truly is, or 0 when the game's value is no number.
func Drift(o *stage.Object, shown value.Vec) float64 {
	path := o.Class.Position
	return state.Distance(path[len(path)-1].Type, stage.Get(o.Values, path), value.Vector(shown))
}

// Survey returns what has been measured so far.
func (s *Surveyor) Survey() *insight.Survey {
	v := s.traffic.Survey(s.covered)
	v.Scenario, v.Seed, v.Client = s.run.Scenario().Name, s.run.Scenario().Seed, s.only
	seconds := insight.Seconds(s.design, max(v.Measured, 1))
	for _, c := range s.clients {
		v.Clients = append(v.Clients, insight.ClientTotal{
			Name: c.Name, BytesDown: c.Down.Bytes, BytesUp: c.Up.Bytes, Packets: c.Down.Packets, Lost: c.Down.Lost,
			Kbps: float64(c.Down.Bytes) * 8 / seconds / 1000, Peak: float64(c.peak) / 1000, Budget: float64(c.Budget) / 1000,
		})
	}
	v.Classes = slices.DeleteFunc(slices.Clone(s.classes), func(q insight.ClassQuality) bool {
		return q.Stale.Samples+q.Drift.Samples == 0
	})
	v.Waits = slices.SortedFunc(maps.Values(s.waits), func(a, b insight.Wait) int {
		return cmp.Or(cmp.Compare(b.Seconds, a.Seconds), cmp.Compare(a.Object, b.Object))
	})
	v.Waits = slices.Clone(v.Waits[:min(len(v.Waits), maxWaits)])
	v.Hints = slices.Concat(s.alteredHints(), s.budgetHints(), s.waitHints(v.Waits), s.flickerHints(), s.rangeHints())
	return v
}
