package tally

import (
	"fmt"
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/text/suggest"
	"github.com/repwright/repwright/internal/unit"
)

// Converged implements model.Results.
func (t *Tally) Converged() bool { return len(t.Differences) == 0 }

// WaitMS returns the client's longest wait in milliseconds.
func (t *Tally) WaitMS(c *Client) float64 {
	return 1000 * float64(c.LongestWait) / float64(t.run.Design().TickRate)
}

// Figure implements model.Results. A client's figure is the highest of any client, and a class's the
// highest of any class.
func (t *Tally) Figure(name string) (figure float64) {
	switch name {
	case "kbps_down":
		return t.highest((*Client).KbpsDown)
	case "kbps_up":
		return t.highest((*Client).KbpsUp)
	case "peak_kbps_down":
		return t.highest((*Client).PeakKbpsDown)
	case "wire_kbps_down":
		return t.highest((*Client).WireKbpsDown)
	case "bytes_down":
		return t.highest(func(c *Client) float64 { return float64(c.Down.Bytes) })
	case "bytes_up":
		return t.highest(func(c *Client) float64 { return float64(c.Up.Bytes) })
	case "packets_down":
		return t.highest(func(c *Client) float64 { return float64(c.Down.Packets) })
	case "max_wait_ms":
		return t.highest(t.WaitMS)
	case "ticks":
		return float64(t.ticks)
	case "dropped_calls":
		return float64(t.run.DroppedCalls().Total())
	case "warnings":
		_, server := t.run.Server()
		for _, warning := range server.Warnings() {
			figure += float64(warning.Count)
		}
		return figure
	case "disconnects":
		for _, c := range t.clients {
			if c.Presence == stage.Dropped {
				figure++
			}
		}
		return figure
	}
	for _, of := range t.Quality.ByClass(t.run.Design()) {
		figure = max(figure, qualityFigure(name, of))
	}
	return figure
}

// OfClass implements model.Results.
func (t *Tally) OfClass(figure, name string) (float64, error) {
	class := t.run.Design().Class(name)
	if class == nil {
		return 0, fmt.Errorf("%q is not a class", name)
	}
	of := t.Quality.Of(t.run.Design(), func(c *model.Class) bool { return c.Is(class) })
	if of.StaleMS.Samples == 0 {
		return 0, fmt.Errorf("no client ever had an object of class %s", name)
	}
	if strings.HasSuffix(figure, "_error") && of.Error.Samples == 0 {
		return 0, fmt.Errorf("class %s has no position", name)
	}
	return qualityFigure(figure, of), nil
}

// qualityFigure returns one of model.QualityFigures.
func qualityFigure(name string, of insight.Fidelity) float64 {
	return map[string]float64{
		"mean_staleness_ms": of.StaleMS.Mean, "p99_staleness_ms": of.StaleMS.P99, "max_staleness_ms": of.StaleMS.Max,
		"mean_error": of.Error.Mean, "p99_error": of.Error.P99, "max_error": of.Error.Max,
	}[name]
}

func (t *Tally) highest(of func(*Client) float64) (highest float64) {
	for _, c := range t.clients {
		highest = max(highest, of(c))
	}
	return highest
}

// Received implements model.Results.
func (t *Tally) Received(client, what string) (count int64, err error) {
	s, err := t.resolve(what)
	if err != nil {
		return 0, err
	}
	var known []string
	for _, c := range t.clients {
		known = append(known, c.Name, c.Group)
		if c.Name != client && c.Group != client {
			continue
		}
		for r, n := range c.receipts {
			if r.member == s.member && r.class.Is(s.class) && (s.named == "" || s.named == r.object || s.named == r.group) {
				count += n
			}
		}
	}
	if !slices.Contains(known, client) {
		return 0, fmt.Errorf("the scenario has no client %q%s", client, suggest.Hint(client, known))
	}
	return count, nil
}

var overheads = []*trace.Label{
	trace.Handshake, trace.Header, trace.Framing, trace.Addressing, trace.Masks, trace.Spawns, trace.Removals, trace.Padding,
}

// Kbps implements model.Results. A class counts its subclasses in, and what may also be a kind of overhead.
func (t *Tally) Kbps(what string) (float64, error) {
	s, err := t.resolve(what)
	counts := func(l *trace.Label) bool {
		return l.Class != nil && l.Class.Is(s.class) && (s.member == "" || l.Name == l.Class.Name+"."+s.member)
	}
	named := func(l *trace.Label) bool { return l.Name == what }
	switch {
	case (err != nil || s.named != "") && slices.ContainsFunc(overheads, named):
		counts = named
	case err != nil:
		return 0, err
	case s.named != "":
		return 0, fmt.Errorf("bits are counted by class, so write %s in place of %s", s.class.Name, s.named)
	}
	return t.highest(func(c *Client) float64 {
		var bits unit.Bits
		for label, total := range c.bits {
			if counts(label) {
				bits += *total
			}
		}
		return c.kbps(bits)
	}), nil
}

// subject is what an expectation asks about.
type subject struct {
	class  *model.Class
	named  string // an object or a group; empty for the whole class
	member string // a field or a call; empty for the objects themselves
}

// resolve reads a class, group or object, perhaps followed by a dot and a field or call.
func (t *Tally) resolve(what string) (subject, error) {
	if s, found := t.find(what); found {
		return s, nil
	}
	dot := strings.LastIndexByte(what, '.')
	holder, member := what[:max(dot, 0)], what[dot+1:]
	s, found := t.find(holder)
	if !found {
		return s, fmt.Errorf("%q is not a class or an object, or a whole field or call of one", what)
	}
	s.member = member
	if s.class.Field(member) == nil && s.class.Call(member) == nil {
		return s, fmt.Errorf("%s has no field or call %q", s.class.Name, member)
	}
	return s, nil
}

func (t *Tally) find(name string) (subject, bool) {
	if class := t.run.Design().Class(name); class != nil {
		return subject{class: class}, true
	}
	o, _ := t.run.Find(name)
	if o != nil {
		return subject{class: o.Class, named: name}, true
	}
	_, unborn := t.run.Find(name)
	for _, g := range t.run.Scenario().Objects {
		if g.Name == name || unborn && strings.HasPrefix(name, g.Name) {
			return subject{class: g.Class, named: name}, true
		}
	}
	return subject{}, false
}
