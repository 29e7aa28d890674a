package loopback_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/repwright/repwright/internal/design/jsonvalue"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/schema"
)

// classes ticks ten times a second, so that tick n is at n tenths.
const classes = `format: 1
tick_rate: 10
client: {team: Team}
enums: {Team: [red, blue]}
structs:
  Pack: {fields: {size: int, link: ref}}
classes:
  Box:
    fields:
      n: int
      secret: {type: int, when: owner_only}
      plan: {type: int, when: client.team == Team.blue}
      twice: {type: int, derive: n * 2}
      pack: Pack
    calls:
      Up: {to: server, reliable: true, args: {v: int}}
      Down: {to: all, reliable: true, args: {v: int}}
  Dot:
    facing: yaw
    relevance: {within: 20, when: net.line_of_sight}
    fields:
      position: {type: vec2, precision: 0.01, predict: linear}
      yaw: angle
      team: Team
      lit: bool
`

// design adds a scenario, written as the inside of a YAML flow map, to classes.
func design(scenario string) string {
	return classes + "scenarios:\n  test: {" + strings.ReplaceAll(scenario, "\n", " ") + "}\n"
}

// load parses a design, with csv beside it as trace.csv.
func load(t testing.TB, source, csv string) *schema.Schema {
	t.Helper()
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "trace.csv"), []byte(csv), 0o600); err != nil {
		t.Fatal(err)
	}
	s, err := schema.Parse(filepath.Join(folder, "design.yaml"), []byte(strings.ReplaceAll(source, "\t", " ")))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// rig is a run, and a line for everything that its peers saw.
type rig struct {
	*loopback.Run
	t     testing.TB
	stage stage.Run
	seen  []string
}

// startUnwatched starts a rig that keeps no lines.
func startUnwatched(t testing.TB, s *schema.Schema, o loopback.Options) *rig {
	t.Helper()
	run, err := loopback.Start(s, o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { run.Close() })
	return &rig{Run: run, t: t, stage: stage.Of(run)}
}

func start(t testing.TB, s *schema.Schema, o loopback.Options) *rig {
	t.Helper()
	r := startUnwatched(t, s, o)
	r.stage.Observe(stage.Observer{Event: r.event, Call: func(from *stage.Client, c drive.Call) {
		r.note("server", c.Call.Name, c.Object, "v="+fmt.Sprint(c.Args[0].Int()), "from", from.Name)
	}})
	return r
}

// play runs a scenario of classes to its end, where it must have converged.
func play(t *testing.T, scenario string) *rig {
	t.Helper()
	return start(t, load(t, design(scenario), ""), loopback.Options{}).finish()
}

func (r *rig) finish() *rig {
	r.t.Helper()
	if err := r.Finish(r.t.Context()); err != nil || !r.Converged() {
		r.t.Fatalf("the run ended with %v and the differences %q", err, r.stage.Differences(5))
	}
	return r
}

func (r *rig) steps(count int) {
	for range count {
		r.Step()
	}
}

func (r *rig) note(peer, what string, object unit.ObjectID, details ...string) {
	line := fmt.Sprint(r.NextTick(), " ", peer, " ", what, " ", stage.NameOf(r.stage, object))
	r.seen = append(r.seen, strings.Join(append([]string{line}, details...), " "))
}

// event leaves out of a spawn the fields that are at their defaults.
func (r *rig) event(c *stage.Client, e drive.Event) {
	switch e.Kind {
	case drive.Spawned, drive.Updated:
		var fields []string
		for _, i := range e.Changed {
			f := e.Class.Fields[i]
			if f.Sent() && (e.Kind == drive.Updated || !value.Equal(e.Values[i], f.Type.Default)) {
				fields = append(fields, f.Name+"="+r.show(f.Type, e.Values[i]))
			}
		}
		r.note(c.Name, map[bool]string{true: "spawn", false: "update"}[e.Kind == drive.Spawned], e.Object, fields...)
	case drive.Called:
		r.note(c.Name, e.Call.Name, e.Object, "v="+fmt.Sprint(e.Args[0].Int()))
	case drive.Removed:
		r.note(c.Name, e.Reason.String(), e.Object)
	}
}

func (r *rig) show(t *model.Type, v value.Value) string {
	name := func(id unit.ObjectID) string { return stage.NameOf(r.stage, id) }
	text := string(jsonvalue.Append(nil, t, v, jsonvalue.Names{Design: r.stage.Design(), Object: name}))
	return strings.NewReplacer(`"`, "", " ", "").Replace(text)
}

// want checks the lines that contain filter, in any order within the run.
func (r *rig) want(filter string, lines ...string) {
	r.t.Helper()
	got, want := map[string]int{}, map[string]int{}
	for _, line := range r.seen {
		if strings.Contains(line, filter) {
			got[line]++
		}
	}
	for _, line := range lines {
		want[line]++
	}
	if difference := cmp.Diff(want, got); difference != "" {
		r.t.Errorf("lines with %q (-want +got):\n%s", filter, difference)
	}
}

// truth returns the game's own value of a field.
func (r *rig) truth(object, field string) value.Value {
	o, _ := r.stage.Find(object)
	return o.Values[o.Class.Field(field).Index]
}
