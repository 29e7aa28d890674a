package preview_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/preview"
)

func TestEveryViewShowsAShippedClientAndItsRecording(t *testing.T) {
	folder := t.TempDir()
	shipped, recording := filepath.Join(folder, "v1.yaml"), filepath.Join(folder, "old.rec")
	const first = "format: 1\nversion: 1\nclasses: {Wagon: {fields: {weight: int}, calls: {Honk: {to: server, reliable: true}}}}"
	if err := os.WriteFile(shipped, []byte(first), 0o600); err != nil {
		t.Fatal(err)
	}
	patch := []string{
		"name: yard", "version: 2\noldest_version: 1",
		"  Cart:\n", "  Cart:\n    was: Wagon\n",
		"load: {type: int,", "load: {was: weight, type: int,",
		"{name: near, view: post,", "{name: near, schema: '" + shipped + "', view: post,",
	}
	var file bytes.Buffer
	result, err := preview.Simulate(t.Context(), liveSchema(t, patch...), preview.SimOptions{Record: &file})
	if err != nil || !result.Converged {
		t.Fatal(err, result)
	}
	if err := os.WriteFile(recording, file.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	l := startLive(t, insight.Focus{})
	lookAround := func() {
		for view := insight.WorldView; view <= insight.ClientsView; view++ {
			l.Watch(insight.Focus{View: view, Client: "near", Object: "mine"})
			l.at(100)
		}
	}
	l.load(patch...)
	lookAround()
	if err := l.OpenRecording(recording); err != nil {
		t.Fatal(err)
	}
	lookAround()
	got, want := int64(l.settled().Overall.Find("Wagon", "weight").Bits), result.Clients[0].Bits["Cart.load"]
	if got != want || want == 0 {
		t.Errorf("the recording holds %d bits of Wagon.weight, and %d of Cart.load were sent", got, want)
	}
}
