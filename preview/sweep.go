package preview

import (
	"context"
	"errors"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/text/textfile"
	"github.com/repwright/repwright/internal/text/yamledit"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/preview/internal/sweep"
	"github.com/repwright/repwright/schema"
)

// SweepOptions configures Sweep.
type SweepOptions struct {
	// Options applies to every run. Its Capture must be nil, and NeverExact is always taken as true.
	loopback.Options
	// Vary names the setting: a key of a class ("Pawn.rate"), of a field ("Pawn.position.precision") or of a
	// scenario's group ("bot.count"); "budget", "loss", "latency" or "jitter" for every client; "clients"; or
	// "tick_rate".
	Vary string
	// Values lists what to try, each as a design would write it, such as "22", "32kbit" or "[0, 10]". It takes 1 to 100.
	Values []string
	// Progress, if set, is called after each tick of each run. The unit is unspecified: use the ratio of done to total.
	Progress func(done, total int)
	// OnPoint, if set, gets each point as soon as it is measured.
	OnPoint func(SweepPoint)
}

// SweepResult is what each value of a setting costs and buys.
type SweepResult struct {
	Scenario string       `json:"scenario"`
	Vary     string       `json:"vary"`
	Points   []SweepPoint `json:"points"` // in the order of the values
	// Notes say how a capture was played.
	Notes []string `json:"notes,omitempty"`
}

// SweepPoint is one run of a sweep. Settling is left out.
type SweepPoint struct {
	Value string `json:"value"`
	// KbpsDown is the mean of all clients, MaxKbpsDown the highest, and WireKbpsDown the mean with the headers of
	// the scenario's transport.
	KbpsDown     float64 `json:"kbps_down"`
	MaxKbpsDown  float64 `json:"max_kbps_down"`
	WireKbpsDown float64 `json:"wire_kbps_down"`
	// EgressKbps is all that the server sends, with those headers.
	EgressKbps float64 `json:"egress_kbps"`
	// Quality is by class, and Overall is that of all classes together.
	Quality map[string]Quality `json:"quality"`
	Overall Quality            `json:"overall"`

	setting sweep.Setting
}

// Sweep plays a design's scenario once for each value of one setting. It checks every value before it plays any.
// name is the design's path and src its contents. A fault in it is returned as schema.Problems.
func Sweep(ctx context.Context, name string, src []byte, o SweepOptions) (*SweepResult, error) {
	if o.Capture != nil {
		return nil, stage.Mistake("a sweep plays several runs, so it cannot write a capture")
	}
	text, _, err := textfile.Decode(src)
	if err != nil {
		return nil, err
	}
	s, err := schema.Parse(name, src)
	if err != nil {
		return nil, err
	}
	o.NeverExact = true
	notes, err := captureNotes(name, src, o.Options)
	if err != nil {
		return nil, err
	}
	scenario, err := scenarioOf(s, o.Options)
	if err != nil {
		return nil, err
	}
	file := yamledit.Parse(text)
	setting, err := sweep.Find(model.Of(s), file, scenario, o.Vary)
	if err != nil {
		return nil, err
	}
	if err := sweep.CheckValues(o.Values); err != nil {
		return nil, stage.Mistake("the list of values for %s: %v", o.Vary, err)
	}
	versions := make([]sweep.Version, len(o.Values))
	for i, value := range o.Values {
		if versions[i], err = setting.Version(name, file, value); err != nil {
			return nil, stage.Mistake("%s cannot be %s: %v", o.Vary, value, err)
		}
	}
	result := &SweepResult{Scenario: scenario.Name, Vary: o.Vary, Notes: notes}
	for i, version := range versions {
		outcome, err := version.Play(ctx, o.Options, func(share float64) {
			const steps = 1000 // of each run
			if o.Progress != nil {
				o.Progress(i*steps+int(share*steps), len(versions)*steps)
			}
		})
		if err != nil {
			return nil, err
		}
		result.Points = append(result.Points, pointOf(o.Values[i], outcome, setting))
		if o.OnPoint != nil {
			o.OnPoint(result.Points[i])
		}
	}
	return result, nil
}

func scenarioOf(s *schema.Schema, o loopback.Options) (*model.Scenario, error) {
	run, err := loopback.Start(s, o)
	if err != nil {
		return nil, err
	}
	return stage.Of(run).Scenario(), run.Close()
}

func pointOf(value string, o sweep.Outcome, setting sweep.Setting) SweepPoint {
	return SweepPoint{
		Value: value, KbpsDown: o.Kbps, MaxKbpsDown: o.BusiestKbps, WireKbpsDown: o.WireKbps, EgressKbps: o.EgressKbps,
		Quality: qualityOf(o.Classes), Overall: Quality{Spread(o.Overall.StaleMS), Spread(o.Overall.Error)}, setting: setting,
	}
}

// Apply writes the point's value into a design's contents, which may have been edited since the sweep.
func (p SweepPoint) Apply(src []byte) ([]byte, error) {
	if !p.setting.Written() {
		return nil, errors.New("the design does not list these clients, so the value has no place in it")
	}
	text, encoding, err := textfile.Decode(src)
	if err != nil {
		return nil, err
	}
	file, err := p.setting.Apply(yamledit.Parse(text), p.Value)
	if err != nil {
		return nil, err
	}
	return encoding.Encode(file.Text())
}
