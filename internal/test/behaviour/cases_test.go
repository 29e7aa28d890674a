package behaviour

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/schema"
)

// casesDir has a README that explains the keys below.
const casesDir = "../../../docs/conformance/behaviour/"

type behaviourCase struct {
	Name   string
	Class  map[string]json.RawMessage
	Fields map[string]json.RawMessage
	Client settings
	Steps  []step
}

type settings struct {
	Timeline   bool    `json:"timeline,omitempty"`
	DelayMs    float64 `json:"delay_ms,omitempty"`
	MaxDelayMs float64 `json:"max_delay_ms,omitempty"`
}

type step struct {
	Do          string          `json:"do"`
	ID          engine.ObjectID `json:"id,omitempty"`
	Count       int             `json:"count,omitempty"`
	InFirstHook string          `json:"in_first_hook,omitempty"`

	Ticks        int             `json:"ticks,omitempty"`
	Move         float64         `json:"move,omitempty"`
	TicksASecond int             `json:"ticks_a_second,omitempty"`
	LatencyMs    float64         `json:"latency_ms,omitempty"`
	JitterMs     float64         `json:"jitter_ms,omitempty"`
	Loss         float64         `json:"loss,omitempty"`
	Values       json.RawMessage `json:"values,omitempty"`
	Befriend     int             `json:"befriend,omitempty"`

	Uneven     float64  `json:"uneven,omitempty"`
	SameMoment float64  `json:"same_moment,omitempty"`
	Events     []string `json:"events,omitempty"`
	Kind       string   `json:"kind,omitempty"`
	Most       int      `json:"most,omitempty"`
	Objects    int      `json:"objects,omitempty"`
	Replicated int      `json:"replicated,omitempty"`
	Dropped    int64    `json:"dropped,omitempty"`
	LeastMs    float64  `json:"least_ms,omitempty"`
	MostMs     float64  `json:"most_ms,omitempty"`
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		check(t, err)
		return value
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func milliseconds(d time.Duration) float64      { return d.Seconds() * 1000 }
func fromMilliseconds(ms float64) time.Duration { return time.Duration(ms * float64(time.Millisecond)) }

// decode reads JSON over what into holds already.
func decode(t *testing.T, text []byte, into any) {
	t.Helper()
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	check(t, decoder.Decode(into))
}

func (c behaviourCase) schema(t *testing.T) *schema.Schema {
	var design struct {
		Format   int                                   `json:"format"`
		TickRate int                                   `json:"tick_rate"`
		Classes  map[string]map[string]json.RawMessage `json:"classes"`
	}
	var fields map[string]json.RawMessage
	decode(t, must(os.ReadFile(casesDir+"design.json"))(t), &design)
	class := design.Classes["Thing"]
	decode(t, class["fields"], &fields)
	maps.Copy(fields, c.Fields)
	maps.Copy(class, c.Class)
	class["fields"] = must(json.Marshal(fields))(t)
	return must(schema.Parse("design.json", must(json.Marshal(design))(t)))(t)
}

func runCases(t *testing.T, start func(*testing.T, *schema.Schema, settings) client) {
	t.Parallel()
	paths := must(filepath.Glob(casesDir + "*.cases.json"))(t)
	if len(paths) == 0 {
		t.Fatal("there are no cases")
	}
	for _, path := range paths {
		var cases []behaviourCase
		decode(t, must(os.ReadFile(path))(t), &cases)
		for _, c := range cases {
			t.Run(c.Name, func(t *testing.T) {
				s := c.schema(t)
				g := newGame(t, s, start(t, s, c.Client))
				for i, next := range c.Steps {
					g.stepNumber = i + 1
					g.take(next)
				}
			})
		}
	}
}

func TestTheGoClient(t *testing.T)         { runCases(t, startGo) }
func TestTheTypeScriptClient(t *testing.T) { runCases(t, startNode(t).openTypeScript) }
