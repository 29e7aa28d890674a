package compat_test

import (
	"testing"

	"github.com/repwright/repwright/export"
	"github.com/repwright/repwright/preview"
	"github.com/repwright/repwright/schema"
)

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

func TestStoredSchemasKeepTheirMeaning(t *testing.T) {
	embedded := must(Schema())(t)
	for _, path := range []string{"testdata/version1.yaml", "testdata/version1.schema.yaml"} {
		s := must(schema.Load(path))(t)
		if s.Fingerprint() != Fingerprint {
			t.Errorf("%s has the fingerprint %s, so shipped clients would be refused", path, s.Fingerprint())
		}
		if changes := export.Diff(embedded, s).Changes; len(changes) > 0 {
			t.Errorf("%s differs from its export: %v", path, changes)
		}
	}
}

func TestAStoredScenarioStillMeetsItsExpectations(t *testing.T) {
	s := must(schema.Load("testdata/version1.yaml"))(t)
	if result := must(preview.Simulate(t.Context(), s, preview.SimOptions{}))(t); !result.Passed() {
		t.Error(result.Problems)
	}
}
