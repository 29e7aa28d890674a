package engine

import (
	"slices"
	"sync/atomic"
	"time"

	"github.com/repwright/repwright/internal/unit"
)

// Metrics is what a dashboard shows of a server. Its counters start with the Meter, except those of ServerStats and
// LinkStats.
type Metrics struct {
	ServerStats
	// TickTime is what the engine took of each tick: Tick, any Receive before it, and the callbacks that they ran.
	TickTime Histogram
	// ByClass has every class, in the schema's order. ByClient has the connected clients, oldest first.
	ByClass  []ClassMetrics
	ByClient []ClientMetrics
}

// Histogram counts lengths of time.
type Histogram struct {
	Count   int64
	Sum     time.Duration
	Buckets []HistogramBucket // shortest first
}

// HistogramBucket counts the times that were at most a limit, so it includes the buckets before it.
type HistogramBucket struct {
	AtMost time.Duration
	Count  int64
}

// ClassMetrics counts the spawns and updates of one class, to all clients together.
type ClassMetrics struct {
	Name string
	// StateBytes counts the encoded fields. Calls, headers and the addresses of objects are only in BytesSent.
	StateBytes int64
	StatesSent int64
	// StatesDeferred grows by one for each tick that an object waits for a client, because the budget or a
	// prioritizer's limit was reached.
	StatesDeferred int64
	// LongestWait is the longest that such an object had been waiting, during the last second.
	LongestWait time.Duration
}

// ClientMetrics counts one connection.
type ClientMetrics struct {
	ID   ConnID
	Name string // as given to Conn.SetName, or empty
	LinkStats
	// StatesDeferred is as in ClassMetrics, for all classes together.
	StatesDeferred int64
}

// The buckets of TickTime double from the first, up to about 200 ms.
const (
	shortestBucket = 50 * time.Microsecond
	bucketCount    = 13
)

// A Meter measures a server for a dashboard. Package engine/prometheus exports one.
type Meter struct {
	server *Server
	clock  func() time.Time
	latest atomic.Pointer[Metrics]

	// The rest belongs to the server's goroutine.
	began    time.Time
	spent    time.Duration // on this tick so far
	tickTime Histogram
	classes  []ClassMetrics
	bits     []unit.Bits // by class
}

// Meter starts to measure the server, and returns the one Meter that it has. The engine has no clock of its own, so
// pass time.Now. A server that is never asked does no extra work.
func (s *Server) Meter(clock func() time.Time) *Meter {
	if s.meter != nil {
		return s.meter
	}
	m := &Meter{server: s, clock: clock, bits: make([]unit.Bits, len(s.layout.Design.Classes))}
	for _, class := range s.layout.Design.Classes {
		m.classes = append(m.classes, ClassMetrics{Name: class.Name})
	}
	for i := range bucketCount {
		m.tickTime.Buckets = append(m.tickTime.Buckets, HistogramBucket{AtMost: shortestBucket << i})
	}
	s.meter = m
	s.core.StartCounting()
	m.publish()
	return m
}

// Read returns the figures, which the server renews once in each second's worth of ticks, and when its last client
// has gone. Any goroutine may call it, and it never waits for the server. The caller must not change the slices.
func (m *Meter) Read() Metrics { return *m.latest.Load() }

// start and stop enclose a part of the tick's work. Like endTick, they do nothing on a nil Meter.
func (m *Meter) start() {
	if m != nil {
		m.began = m.clock()
	}
}

func (m *Meter) stop() {
	if m != nil && !m.began.IsZero() { // a callback may have made the Meter
		m.spent += m.clock().Sub(m.began)
	}
}

func (m *Meter) endTick() {
	if m == nil {
		return
	}
	m.tickTime.add(m.spent)
	m.spent = 0
	if m.tickTime.Count%int64(m.server.layout.Design.TickRate) == 0 || m.hasEmptied() {
		m.publish()
	}
}

// hasEmptied reports that the last connection has ended since the figures were published. An empty server may stop
// ticking, as a room does, and they would then stay wrong.
func (m *Meter) hasEmptied() bool {
	s, published := m.server, m.latest.Load()
	return len(s.core.Conns()) == 0 && (s.past.Disconnects != published.Disconnects || s.past.Refusals != published.Refusals)
}

func (h *Histogram) add(length time.Duration) {
	h.Count++
	h.Sum += length
	for i := range h.Buckets {
		if length <= h.Buckets[i].AtMost {
			h.Buckets[i].Count++
		}
	}
}

func (m *Meter) publish() {
	s := m.server
	for i, count := range s.core.TakeCounts() {
		class := &m.classes[i]
		m.bits[i] += count.Bits
		class.StateBytes = int64(m.bits[i] / 8)
		class.StatesSent += count.Sent
		class.StatesDeferred += count.Deferred
		class.LongestWait = unit.TickRate(s.layout.Design.TickRate).Time(count.LongestWait)
		if len(s.core.Conns()) == 0 { // nothing waits, and these figures may be the last for a long time
			class.LongestWait = 0
		}
	}
	metrics := &Metrics{ServerStats: s.Stats(), TickTime: m.tickTime, ByClass: slices.Clone(m.classes)}
	metrics.TickTime.Buckets = slices.Clone(m.tickTime.Buckets)
	for c := range s.Conns() {
		metrics.ByClient = append(metrics.ByClient, ClientMetrics{
			ID: c.ID(), Name: c.journal.name, LinkStats: c.Stats(), StatesDeferred: c.core.Feed.Deferred,
		})
	}
	m.latest.Store(metrics)
}
