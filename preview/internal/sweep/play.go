package sweep

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/text/yamledit"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/preview/internal/onwire"
	"github.com/repwright/repwright/preview/internal/quality"
	"github.com/repwright/repwright/schema"
)

// Version is a design with one value of a setting, checked and ready to play.
type Version struct {
	schema *schema.Schema
	steer  func(stage.Run, *stage.Client) // nil if the value is in the design
}

// Version checks a design with one value. name is the design's path.
func (s Setting) Version(name string, file *yamledit.File, value string) (Version, error) {
	edited, err := s.Apply(file, value)
	if err != nil {
		return Version{}, err
	}
	var v Version
	if v.schema, err = schema.Parse(name, []byte(edited.Text())); err != nil {
		return Version{}, withoutPlace(err)
	}
	if !s.Written() {
		v.steer, err = steering(s.clientKey, value)
	}
	return v, err
}

// withoutPlace keeps the first error's message alone, since its line is in a text that the user never saw.
func withoutPlace(err error) error {
	problems, _ := errors.AsType[schema.Problems](err)
	for _, p := range problems {
		if p.Severity == schema.SeverityError {
			return errors.New(p.Message)
		}
	}
	return err
}

// steering reads a client's key as a design would, and returns what gives that value to a running client.
func steering(key yamledit.Path, value string) (func(stage.Run, *stage.Client), error) {
	file := yamledit.Parse("format: 1\nclasses: {A: {}}\nscenarios: {s: {clients: [{name: c}]}}\n")
	if err := file.Set(yamledit.Path{"scenarios", "s", "clients", "0"}.With(key...), value); err != nil {
		return nil, err
	}
	s, err := schema.Parse("value", []byte(file.Text()))
	if err != nil {
		return nil, withoutPlace(err)
	}
	given := model.Of(s).Scenarios[0].Clients[0]
	return func(run stage.Run, c *stage.Client) {
		link := c.Link
		switch key[len(key)-1] {
		case "budget":
			if c.Budget != given.Budget {
				run.SetBudget(c, given.Budget)
			}
			return
		case "latency":
			link.Latency = given.Link.Latency
		case "jitter":
			link.Jitter = given.Link.Jitter
		case "loss":
			link.Loss = given.Link.Loss
		case "duplicate":
			link.Duplicate = given.Link.Duplicate
		case "reorder":
			link.Reorder = given.Link.Reorder
		}
		if run.Playback() == nil || c.Presence == stage.Connected { // until then, a captured link is not known
			run.SetLink(c, link)
		}
	}, nil
}

// Outcome is what one version sent, and what that bought. Settling is left out.
type Outcome struct {
	Kbps, BusiestKbps float64 // to a client: the mean of all, and the highest
	WireKbps          float64 // Kbps with the transport's headers
	EgressKbps        float64 // to all clients, with those headers
	Classes           map[string]insight.Fidelity
	Overall           insight.Fidelity
}

// Play runs the version to the end of its scenario, and calls progress with the share that is done.
func (v Version) Play(ctx context.Context, options loopback.Options, progress func(share float64)) (Outcome, error) {
	run, err := loopback.Start(v.schema, options)
	if err != nil {
		return Outcome{}, err
	}
	defer run.Close()
	st := stage.Of(run)
	design := st.Design()
	tracker, totals := quality.Watch(st), quality.NewTotals(design)
	var wireBytes int64
	st.Observe(stage.Observer{Packet: func(p *stage.Packet) {
		if !p.Up {
			wireBytes += onwire.Bytes(st.Scenario().Transport, len(p.Data), design.TickRate)
		}
	}})
	for ctx.Err() == nil && run.NextTick() < run.Ticks() {
		if v.steer != nil {
			for _, c := range st.Clients() {
				v.steer(st, c)
			}
		}
		if !run.Step() {
			break
		}
		tracker.Sample(run.NextTick()-1, totals)
		progress(float64(run.NextTick()) / float64(run.Ticks()))
	}
	kbps := func(bytes int64) float64 {
		return float64(bytes) * 8 / 1000 / insight.Seconds(design, max(run.Ticks(), 1))
	}
	o := Outcome{
		EgressKbps: kbps(wireBytes),
		Classes:    totals.ByClass(design), Overall: totals.Of(design, func(*model.Class) bool { return true }),
	}
	clients := st.Clients()
	for _, c := range clients {
		o.Kbps += kbps(c.Down.Bytes) / float64(len(clients))
		o.BusiestKbps = max(o.BusiestKbps, kbps(c.Down.Bytes))
	}
	o.WireKbps = o.EgressKbps / float64(max(len(clients), 1))
	return o, errors.Join(ctx.Err(), run.Err())
}

// maxValues bounds a sweep, which loads the design once for each value before it plays any.
const maxValues = 100

// CheckValues refuses a list that is empty or too long, or that has an empty value.
func CheckValues(values []string) error {
	switch {
	case len(values) == 0:
		return errors.New("it is empty")
	case len(values) > maxValues:
		return fmt.Errorf("it has %d values; the limit is %d", len(values), maxValues)
	}
	for i, value := range values {
		if strings.TrimSpace(value) == "" {
			return fmt.Errorf("value %d is empty", i+1)
		}
	}
	return nil
}
