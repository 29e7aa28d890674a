package export_test

import (
	"bytes"
	"flag"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/repwright/repwright/export"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/schema"
)

var update = flag.Bool("update", false, "write testdata/everything.schema.yaml again")

func read(t *testing.T, path string) string {
	t.Helper()
	src, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(src)
}

func everything(t *testing.T) string { return read(t, "../schema/testdata/everything.yaml") }

func parse(t *testing.T, text string) *schema.Schema {
	t.Helper()
	s, err := schema.Parse("test.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestAnExportIsStableAcrossReleases(t *testing.T) {
	const golden = "testdata/everything.schema.yaml"
	got := export.YAML(parse(t, everything(t)))
	if *update {
		if err := os.WriteFile(golden, got, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if diff := cmp.Diff(read(t, golden), string(got)); diff != "" {
		t.Error(diff)
	}
}

func TestAnExportLoadsBackAsTheSameSchema(t *testing.T) {
	for _, text := range []string{
		everything(t),
		read(t, "testdata/awkward.yaml"),
		`{format: 1, types: {float: {type: float, precision: 1}}, classes: {A: {fields: {a: float, b: {type: float, bits: 16}}}}}`,
		`{format: 1, prioritizers: {p: {kind: view}}, classes: {
			A: {rate: 5, priority: 2, sight: 9, facing: yaw, prioritizer: p, relevance: {within: 1}, fields: {position: vec2, yaw: angle}},
			B: {extends: A, rate: null, priority: null, sight: 0, facing: null, position: null, prioritizer: null, relevance: {}}}}`,
	} {
		original := parse(t, text)
		exported := export.YAML(original)
		again := parse(t, string(exported))
		if d := export.Diff(original, again); !d.Compatible || len(model.Of(again).Scenarios) > 0 || !bytes.Equal(export.YAML(again), exported) {
			t.Errorf("%+v\n%s\n%s", d, exported, export.YAML(again))
		}
	}
}
