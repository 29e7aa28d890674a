package compat_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/export"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/test/csharptest"
	"github.com/repwright/repwright/schema"
)

// wire2Cases is how many cases were frozen, so that a missing one is noticed.
const wire2Cases = 14

func loadWire2(t *testing.T) (cases []storedCase) {
	dir := filepath.Join(conformanceDir, "wire2")
	for _, entry := range must(os.ReadDir(dir))(t) {
		cases = append(cases, loadFolder(t, filepath.Join(dir, entry.Name())))
	}
	if len(cases) < wire2Cases {
		t.Errorf("there are %d cases, and %d were frozen", len(cases), wire2Cases)
	}
	return cases
}

func TestTheGoClientDecodesWire2(t *testing.T) {
	t.Parallel()
	for _, c := range loadWire2(t) {
		t.Run(c.name, c.expectGoDecodes)
	}
}

func TestTheTypeScriptClientDecodesWire2(t *testing.T) {
	t.Parallel()
	n := startNode(t)
	for _, c := range loadWire2(t) {
		t.Run(c.name, func(t *testing.T) { n.expectFrames(t, javaScriptOf(t, must(export.TypeScript(c.schema))(t)), c) })
	}
}

func TestTheCSharpClientDecodesWire2(t *testing.T) {
	cases, schemas := loadWire2(t), map[string]*schema.Schema{}
	for _, c := range cases {
		schemas["Case"+strings.ReplaceAll(c.name, "-", "")] = c.schema
	}
	csharptest.ForEachRuntime(t, func(t *testing.T, runtime csharptest.Runtime) {
		driver := runtime.Build(t, t.TempDir(), schemas).StartDriver(t)
		for _, c := range cases {
			t.Run(c.name, func(t *testing.T) {
				driver.Open(t, c.schema, csharptest.Settings{Recorded: true, Custom: c.serializers() != nil})
				for i, want := range c.frames {
					report := driver.Frame(t, time.Duration(want.Milliseconds*1e6), want.Packets)
					if report.Malformed > 0 {
						t.Fatalf("frame %d: %s", i+1, report.LastError)
					}
					expectFrame(t, i, want, frameOf(model.Of(c.schema), report))
				}
			})
		}
	})
}

func frameOf(d *model.Design, report csharptest.Report) frame {
	w := witness{design: d, values: map[engine.ObjectID]json.RawMessage{}}
	for _, e := range report.Events {
		w.note(e.Event, e.Owned)
	}
	f := frame{Events: w.events, Synced: report.Synced}
	for _, o := range report.Objects {
		values := valuesJSON(d, o.Class.Fields, indexesWhere(o.Class.Fields, onClients), o.Values)
		f.Objects = append(f.Objects, object{ID: o.Object, Class: o.Class.Name, Tick: o.Tick, Role: o.Role.String(), Owned: o.Owned, Values: values})
	}
	return f
}
