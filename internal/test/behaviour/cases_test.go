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
	Patch  *patch
	Client settings
	Steps  []step
}

// patch gives the server a later version of the design than the client has.
type patch struct {
	OldestVersion int `json:"oldest_version"`
	Fields        map[string]json.RawMessage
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
	OnSpawn     bool            `json:"on_spawn,omitempty"`
	Fire        bool            `json:"fire,omitempty"`

	Ticks        int             `json:"ticks,omitempty"`
	Move         float64         `json:"move,omitempty"`
	TicksASecond int             `json:"ticks_a_second,omitempty"`
	LatencyMs    float64         `json:"latency_ms,omitempty"`
	JitterMs     float64         `json:"jitter_ms,omitempty"`
	Loss         float64         `json:"loss,omitempty"`
	Values       json.RawMessage `json:"values,omitempty"`
	Befriend     int             `json:"befriend,omitempty"`
	Unowned      bool            `json:"unowned,omitempty"`
	Teleport     bool            `json:"teleport,omitempty"`

	Uneven     float64   `json:"uneven,omitempty"`
	SameMoment float64   `json:"same_moment,omitempty"`
	Steps      []float64 `json:"steps,omitempty"`
	Jump       float64   `json:"jump,omitempty"`
	Bolt       bool      `json:"bolt,omitempty"`
	Text       string    `json:"text,omitempty"`
	Events     []string  `json:"events,omitempty"`
	Kind       string    `json:"kind,omitempty"`
	Most       int       `json:"most,omitempty"`
	Objects    int       `json:"objects,omitempty"`
	Replicated int       `json:"replicated,omitempty"`
	Dropped    int64     `json:"dropped,omitempty"`
	LeastMs    float64   `json:"least_ms,omitempty"`
	MostMs     float64   `json:"most_ms,omitempty"`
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

// schemas returns the client's schema and the server's.
func (c behaviourCase) schemas(t *testing.T) (client, server *schema.Schema) {
	var design struct {
		Format        int                                   `json:"format"`
		TickRate      int                                   `json:"tick_rate"`
		Version       int                                   `json:"version,omitempty"`
		OldestVersion int                                   `json:"oldest_version,omitempty"`
		UpdateMessage string                                `json:"update_message,omitempty"`
		Classes       map[string]map[string]json.RawMessage `json:"classes"`
	}
	var fields map[string]json.RawMessage
	decode(t, must(os.ReadFile(casesDir+"design.json"))(t), &design)
	class := design.Classes["Thing"]
	decode(t, class["fields"], &fields)
	maps.Copy(class, c.Class)
	with := func(more map[string]json.RawMessage) *schema.Schema {
		maps.Copy(fields, more)
		class["fields"] = must(json.Marshal(fields))(t)
		return must(schema.Parse("design.json", must(json.Marshal(design))(t)))(t)
	}
	if c.Patch == nil {
		client = with(c.Fields)
		return client, client
	}
	design.Version = 1
	client = with(c.Fields)
	design.Version, design.OldestVersion, design.UpdateMessage = 2, c.Patch.OldestVersion, "Please update."
	return client, with(c.Patch.Fields)
}

func loadCases(t *testing.T) (all []behaviourCase) {
	for _, path := range must(filepath.Glob(casesDir + "*.cases.json"))(t) {
		var cases []behaviourCase
		decode(t, must(os.ReadFile(path))(t), &cases)
		all = append(all, cases...)
	}
	if len(all) == 0 {
		t.Fatal("there are no cases")
	}
	return all
}

func runCases(t *testing.T, start func(*testing.T, *schema.Schema, settings) client) {
	t.Parallel()
	for _, c := range loadCases(t) {
		t.Run(c.Name, func(t *testing.T) {
			clientSchema, serverSchema := c.schemas(t)
			g := newGame(t, serverSchema, start(t, clientSchema, c.Client))
			for i, next := range c.Steps {
				g.stepNumber = i + 1
				g.take(next)
			}
		})
	}
}

func TestTheGoClient(t *testing.T)         { runCases(t, startGo) }
func TestTheTypeScriptClient(t *testing.T) { runCases(t, startNode(t).openTypeScript) }
