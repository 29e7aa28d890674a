package shell

import (
	"strings"
	"testing"

	"github.com/repwright/repwright/ui/internal/surface"
)

func TestANamedBaselineOutlastsTheEditor(t *testing.T) {
	r := opened(t, orbiting)
	r.until("it runs", r.views.Running)
	r.pick("Named Baselines…", "Keep")
	r.until("it asks for a name", r.dialogs.Busy)
	r.enter("monday")
	path := r.work.Document().Path()
	if err := r.Close(); err != nil {
		t.Fatal(err)
	}

	r = newRigIn(t, r.dir)
	r.writeFile("design.yaml", strings.Replace(orbiting, "precision: 0.01", "precision: 1", 1))
	r.openAny(path)
	r.until("it runs", func() bool { return r.views.Running() && strings.Contains(r.text(), "precision: 1}") })
	r.pick("Named Baselines…", "Compare with monday")
	r.until("it compares", func() bool { return draws(r.views.Status().(*surface.Surface), "vs monday: saves") })

	r.pick("Named Baselines…", "Delete monday")
	if kept, err := r.readBaselines(); len(kept) > 0 || err != nil {
		t.Errorf("after deleting it, the baselines are %v (%v)", kept, err)
	}
}

func TestGoToFindsAnObjectByNameOrByID(t *testing.T) {
	r := opened(t, orbiting)
	r.until("it is measured", func() bool { return len(r.views.Findings()) == 5 })
	for query, want := range map[string]string{"p3": "p3", "#2": "p2"} {
		r.pick("Go to…", query)
		if got := r.work.Selection.Object(); got != want {
			t.Errorf("%s finds %q", query, got)
		}
	}
}
