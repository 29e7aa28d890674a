package preview

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/repwright/repwright/internal/design/expression"
	"github.com/repwright/repwright/internal/design/jsonvalue"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/preview/internal/tally"
	"github.com/repwright/repwright/schema"
)

// SimResult is what a scenario sent, and whether that was enough. Totals leave settling out.
type SimResult struct {
	Scenario    string `json:"scenario"`
	Seed        int64  `json:"seed"`
	TickRate    int    `json:"tick_rate"`
	Ticks       int64  `json:"ticks"`
	SettleTicks int64  `json:"settle_ticks"` // played after Ticks
	// Converged reports that, after settling, each client had exactly the objects and values due to it.
	Converged bool `json:"converged"`
	// Differences describes the first few ways in which the run did not converge.
	Differences []string `json:"differences"`
	Fingerprint string   `json:"fingerprint"`
	// Digest is a hash of every packet in both directions: two runs with one digest sent the same bytes.
	Digest  string         `json:"digest"`
	Server  ServerResult   `json:"server"`
	Clients []ClientResult `json:"clients"`
	// KbpsDown is how the clients' mean rates are spread.
	KbpsDown Percentiles `json:"kbps_down_percentiles"`
	// Transport is the scenario's `transport`, whose headers the wire figures include.
	Transport string `json:"transport"`
	// Quality has an entry for each class that some client had.
	Quality map[string]Quality `json:"quality"`
	// NeverExercised names the fields that never changed on the server, and the calls that were never sent. The
	// run says nothing of what they cost in play.
	NeverExercised []string       `json:"never_exercised"`
	Expectations   []Expectation  `json:"expectations"`
	Warnings       []ValueWarning `json:"warnings"`
	// Estimates names the fields and calls whose bits are those of a `like` type, for want of a serializer.
	Estimates []string `json:"estimates"`
	// Capture is set if the scenario was a capture.
	Capture *Playback `json:"capture,omitempty"`
	// Problems holds an error for each failed expectation, and a warning for each thing that went amiss.
	Problems schema.Problems `json:"-"`
}

// ServerResult is the server's side of a run.
type ServerResult struct {
	// TickMS is the server's own work in a tick, without the scenario, the clients, the links or tracing.
	TickMS Timing `json:"tick_ms"`
	// EgressKbps is the mean of all that the server sends, as it is on the wire.
	EgressKbps   float64 `json:"egress_kbps"`
	DroppedCalls int64   `json:"dropped_calls"`
	// DroppedBy divides DroppedCalls among the causes that occurred: "validate", "limit", "not_owner", "gone",
	// "unsent" and "undelivered".
	DroppedBy map[string]int64 `json:"dropped_by"`
}

// Timing sums up a duration over many ticks, in milliseconds.
type Timing struct {
	Mean float64 `json:"mean"`
	P50  float64 `json:"p50"`
	P99  float64 `json:"p99"`
	Max  float64 `json:"max"`
}

// Percentiles says how a figure is spread across clients.
type Percentiles struct {
	P50 float64 `json:"p50"`
	P90 float64 `json:"p90"`
	P99 float64 `json:"p99"`
	Max float64 `json:"max"`
}

// ClientResult is one client's traffic. Bytes are the engine's own, and include lost packets.
type ClientResult struct {
	Name         string  `json:"name"`
	BytesDown    int64   `json:"bytes_down"`
	PacketsDown  int64   `json:"packets_down"`
	PacketsLost  int64   `json:"packets_lost"` // of PacketsDown
	BytesUp      int64   `json:"bytes_up"`
	PacketsUp    int64   `json:"packets_up"`
	KbpsDown     float64 `json:"kbps_down"`
	PeakKbpsDown float64 `json:"peak_kbps_down"` // in its busiest second
	KbpsUp       float64 `json:"kbps_up"`
	BudgetKbps   float64 `json:"budget_kbps"` // at the end
	MaxWaitMS    float64 `json:"max_wait_ms"` // the longest that an object was passed over in its queue
	// WireBytesDown and WireKbpsDown add the IPv4, UDP or TCP, and transport headers of the scenario's `transport`.
	WireBytesDown int64   `json:"wire_bytes_down"`
	WireKbpsDown  float64 `json:"wire_kbps_down"`
	// Bits sums to 8 x BytesDown. A key with a dot is a field or a call; any other is overhead.
	Bits map[string]int64 `json:"bits"`
	// Disconnected says why the engine ended the connection, if it did.
	Disconnected string `json:"disconnected,omitempty"`
}

// Expectation is an entry of the scenario's `expect`, judged.
type Expectation struct {
	Source string `json:"source"`
	Holds  bool   `json:"holds"`
	Text   string `json:"text"` // the source with the figures put in, or why it could not be judged
}

// ValueWarning counts the values of one field that quantizing had to alter for one cause.
type ValueWarning struct {
	Name  string `json:"name"`
	Cause string `json:"cause"`
	Count int64  `json:"count"`
	Last  string `json:"last"` // the latest such value, for people
}

// Passed reports whether every expectation holds.
func (r *SimResult) Passed() bool {
	return !slices.ContainsFunc(r.Expectations, func(e Expectation) bool { return !e.Holds })
}

func summarize(run *loopback.Run, totals *tally.Tally) *SimResult {
	st := stage.Of(run)
	server, side := st.Server()
	dropped := st.DroppedCalls()
	r := &SimResult{
		Scenario: st.Scenario().Name, Seed: st.Scenario().Seed, TickRate: st.Design().TickRate,
		Ticks: int64(run.Ticks()), SettleTicks: int64(run.NextTick() - run.Ticks()),
		Converged: totals.Converged(), Differences: append([]string{}, totals.Differences...),
		Fingerprint: server.Fingerprint(), Digest: st.Digest(),
		Server:  ServerResult{DroppedCalls: dropped.Total(), DroppedBy: dropped},
		Clients: []ClientResult{}, Expectations: []Expectation{}, Warnings: []ValueWarning{},
		Estimates: append([]string{}, side.StandIns()...), Capture: playbackOf(st),
		Transport: st.Scenario().Transport.String(), NeverExercised: append([]string{}, totals.NeverExercised()...),
		Quality: qualityOf(totals.Quality.ByClass(st.Design())),
	}
	for _, note := range st.Notes() {
		r.warn(st, note.Pos, note.Message)
	}
	var rates []float64
	for _, c := range totals.Clients() {
		r.addClient(st, totals, c)
		rates = append(rates, c.KbpsDown())
		r.Server.EgressKbps += c.WireKbpsDown()
	}
	r.KbpsDown = Percentiles(insight.PercentilesOf(rates))
	for _, w := range side.Warnings() {
		last := jsonvalue.Brief(w.Type, w.Last, jsonvalue.Names{Design: st.Design()})
		r.Warnings = append(r.Warnings, ValueWarning{w.Name, w.Cause.String(), w.Count, last})
	}
	for _, e := range st.Scenario().Expect {
		r.judge(st, e, totals)
	}
	return r
}

func (r *SimResult) addClient(st stage.Run, totals *tally.Tally, c *tally.Client) {
	result := ClientResult{
		Name: c.Name, BytesDown: c.Down.Bytes, PacketsDown: c.Down.Packets, PacketsLost: c.Down.Lost,
		BytesUp: c.Up.Bytes, PacketsUp: c.Up.Packets,
		KbpsDown: c.KbpsDown(), PeakKbpsDown: c.PeakKbpsDown(), KbpsUp: c.KbpsUp(),
		BudgetKbps: float64(c.Budget) / 1000, MaxWaitMS: totals.WaitMS(c), Bits: totals.Bits(c),
		WireBytesDown: c.WireBytesDown, WireKbpsDown: c.WireKbpsDown(),
	}
	if c.Presence == stage.Dropped {
		result.Disconnected = c.Err.Error()
		r.warn(st, st.Scenario().Pos, fmt.Sprintf("%s was disconnected: %v", c.Name, c.Err))
	}
	r.Clients = append(r.Clients, result)
}

func (r *SimResult) judge(st stage.Run, e *model.Expectation, results model.Results) {
	holds, err := e.Holds(results)
	text := expression.ExplainExpectation(e, results)
	if err != nil {
		text = fmt.Sprintf("%s: %v", e.Source, err)
	}
	r.Expectations = append(r.Expectations, Expectation{e.Source, holds, text})
	if !holds {
		r.report(st, e.Pos, schema.SeverityError, "expectation failed: "+text)
	}
}

func (r *SimResult) warn(st stage.Run, at model.Pos, message string) {
	r.report(st, at, schema.SeverityWarning, message)
}

func (r *SimResult) report(st stage.Run, at model.Pos, severity schema.Severity, message string) {
	r.Problems = append(r.Problems,
		schema.Problem{File: st.Design().File, Line: at.Line, Column: at.Column, Severity: severity, Message: message})
}

func timingOf(work []time.Duration) Timing {
	if len(work) == 0 {
		return Timing{}
	}
	slices.Sort(work)
	var total time.Duration
	for _, d := range work {
		total += d
	}
	ms := func(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
	rank := func(share float64) float64 { return ms(work[int(math.Ceil(share*float64(len(work))))-1]) }
	return Timing{ms(total / time.Duration(len(work))), rank(0.5), rank(0.99), rank(1)}
}
