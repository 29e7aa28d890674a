package main

import (
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/repwright/repwright/export"
	"github.com/repwright/repwright/schema"
)

func Example() {
	main()
	// Output:
	// The hero is drawn running before the server knows: true
	// Things drawn as it throws: 3
	// Things drawn a second later: 3
	// The running target's health after a shot at where it was drawn: 90
}

func TestTheGeneratedCodeMatchesTheDesign(t *testing.T) {
	want := must(export.Go(must(schema.Load("design.yaml")), export.GoOptions{Package: "main"}))
	if diff := cmp.Diff(string(want), string(must(os.ReadFile("schema.go")))); diff != "" {
		t.Errorf("schema.go is stale; run go generate:\n%s", diff)
	}
}
