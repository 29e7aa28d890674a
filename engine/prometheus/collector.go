// Package prometheus exports a server's [engine.Meter] to Prometheus. It is a package of its own so that other
// games do not link the Prometheus client. docs/metrics.md lists the series.
package prometheus

import (
	"cmp"
	"strconv"
	"strings"

	prom "github.com/prometheus/client_golang/prometheus"

	"github.com/repwright/repwright/engine"
)

// Options holds a Collector's settings. The zero value is a good start.
type Options struct {
	// Labels go on every series. They tell apart the servers of one process, as {"room": name} does.
	// The series have labels of their own, whose names are reserved: class, cause, le, and unless OmitClients is
	// set, conn and name.
	Labels prom.Labels
	// OmitClients leaves out the series of each client. Every connection makes new ones, which a busy game's
	// Prometheus may not have room for.
	OmitClients bool
}

// Collector is a Prometheus collector for one server. A scrape never waits for the server, nor makes it wait.
type Collector struct {
	meter       *engine.Meter
	omitClients bool

	tickTime, callsRefused *prom.Desc
	server                 []series[engine.ServerStats]
	class                  []series[engine.ClassMetrics]
	client                 []series[engine.ClientMetrics]
}

// series is one metric, and where its value is in a T.
type series[T any] struct {
	name, help string
	kind       prom.ValueType
	value      func(*T) float64
	desc       *prom.Desc
}

func counter[T any](name, help string, value func(*T) int64) series[T] {
	return series[T]{name: name + "_total", help: help, kind: prom.CounterValue, value: func(t *T) float64 { return float64(value(t)) }}
}

func gauge[T any](name, help string, value func(*T) float64) series[T] {
	return series[T]{name: name, help: help, kind: prom.GaugeValue, value: value}
}

func serverSeries() []series[engine.ServerStats] {
	type stats = engine.ServerStats
	return []series[stats]{
		gauge("objects", "Live objects.", func(s *stats) float64 { return float64(s.Objects) }),
		gauge("clients", "Connected clients.", func(s *stats) float64 { return float64(s.Clients) }),
		counter("sent_bytes", "Bytes to clients, before the transport's framing.", func(s *stats) int64 { return s.BytesSent }),
		counter("received_bytes", "Bytes from clients, without the transport's framing.", func(s *stats) int64 { return s.BytesReceived }),
		counter("sent_packets", "Packets to clients.", func(s *stats) int64 { return s.PacketsSent }),
		counter("received_packets", "Packets from clients.", func(s *stats) int64 { return s.PacketsReceived }),
		counter("lost_packets", "Packets to clients that were lost or overtaken.", func(s *stats) int64 { return s.PacketsLost }),
		counter("disconnects", "Accepted clients that have gone.", func(s *stats) int64 { return s.Disconnects }),
		counter("refusals", "Clients that were not accepted.", func(s *stats) int64 { return s.Refusals }),
		counter("dropped_calls", "Calls to clients that never left the server.", func(s *stats) int64 { return s.CallsDropped }),
		counter("altered_values", "Values that did not fit their type.", func(s *stats) int64 { return s.Warnings }),
	}
}

func classSeries() []series[engine.ClassMetrics] {
	type class = engine.ClassMetrics
	return []series[class]{
		counter("class_state_bytes", "Bytes of encoded fields, to all clients.", func(c *class) int64 { return c.StateBytes }),
		counter("class_sent_states", "Spawns and updates, to all clients.", func(c *class) int64 { return c.StatesSent }),
		counter("class_deferred_states", "Ticks that an object waited for a client.", func(c *class) int64 { return c.StatesDeferred }),
		gauge("class_longest_wait_seconds", "The longest wait of an object in the last second.", func(c *class) float64 { return c.LongestWait.Seconds() }),
	}
}

func clientSeries() []series[engine.ClientMetrics] {
	type client = engine.ClientMetrics
	return []series[client]{
		counter("client_sent_bytes", "Bytes to the client.", func(c *client) int64 { return c.BytesSent }),
		counter("client_received_bytes", "Bytes from the client.", func(c *client) int64 { return c.BytesReceived }),
		counter("client_deferred_states", "Ticks that an object waited for the client.", func(c *client) int64 { return c.StatesDeferred }),
		counter("client_dropped_calls", "Calls to the client that never left the server.", func(c *client) int64 { return c.CallsDropped }),
		gauge("client_round_trip_seconds", "The smoothed round trip.", func(c *client) float64 { return c.RoundTrip.Seconds() }),
		gauge("client_loss_ratio", "The share lost of about the last fifty packets.", func(c *client) float64 { return c.Loss }),
	}
}

// NewCollector returns a collector, for a Prometheus registry.
func NewCollector(meter *engine.Meter, o Options) *Collector {
	return &Collector{
		meter: meter, omitClients: o.OmitClients,
		tickTime:     o.describe("tick_seconds", "What the engine took of each tick."),
		callsRefused: o.describe("refused_calls_total", "Calls from clients that did not run.", "cause"),
		server:       described(o, serverSeries()),
		class:        described(o, classSeries(), "class"),
		client:       described(o, clientSeries(), "conn", "name"),
	}
}

func (o Options) describe(name, help string, labels ...string) *prom.Desc {
	return prom.NewDesc("repwright_"+name, help, labels, o.Labels)
}

func described[T any](o Options, all []series[T], labels ...string) []series[T] {
	for i := range all {
		all[i].desc = o.describe(all[i].name, all[i].help, labels...)
	}
	return all
}

// Describe implements Prometheus's Collector.
func (c *Collector) Describe(out chan<- *prom.Desc) {
	out <- c.tickTime
	out <- c.callsRefused
	sendDescs(out, c.server)
	sendDescs(out, c.class)
	if !c.omitClients {
		sendDescs(out, c.client)
	}
}

func sendDescs[T any](out chan<- *prom.Desc, all []series[T]) {
	for _, s := range all {
		out <- s.desc
	}
}

// Collect implements Prometheus's Collector.
func (c *Collector) Collect(out chan<- prom.Metric) {
	metrics := c.meter.Read()
	buckets := map[float64]uint64{}
	for _, bucket := range metrics.TickTime.Buckets {
		buckets[bucket.AtMost.Seconds()] = uint64(bucket.Count)
	}
	out <- prom.MustNewConstHistogram(c.tickTime, uint64(metrics.TickTime.Count), metrics.TickTime.Sum.Seconds(), buckets)
	for cause, count := range map[string]int64{
		"gone": metrics.CallsGone, "not_owner": metrics.CallsNotOwner, "invalid": metrics.CallsInvalid, "over_limit": metrics.CallsOverLimit,
	} {
		out <- prom.MustNewConstMetric(c.callsRefused, prom.CounterValue, float64(count), cause)
	}
	sendValues(out, c.server, &metrics.ServerStats)
	for _, class := range metrics.ByClass {
		sendValues(out, c.class, &class, class.Name)
	}
	if c.omitClients {
		return
	}
	for _, client := range metrics.ByClient {
		id := strconv.FormatUint(uint64(client.ID), 10)
		name := strings.ToValidUTF8(client.Name, "?") // a player may have chosen it, and Prometheus takes only UTF-8
		sendValues(out, c.client, &client, id, cmp.Or(name, "client"+id))
	}
}

func sendValues[T any](out chan<- prom.Metric, all []series[T], of *T, labels ...string) {
	for _, s := range all {
		out <- prom.MustNewConstMetric(s.desc, s.kind, s.value(of), labels...)
	}
}
