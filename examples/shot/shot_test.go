package shot_test

import (
	"slices"
	"testing"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/examples/shot"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/preview"
	"github.com/repwright/repwright/schema"
)

var extensions = loopback.Extensions{Serializers: []engine.Serializer{shot.Serializer}}

func load(t *testing.T) *schema.Schema {
	t.Helper()
	s, err := schema.Load("shot.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestByHandGivesTheDeclaredBits(t *testing.T) {
	s := load(t)
	for value, bits := range map[string]int64{
		`{"start": [3, 4, 0], "impact": [7, 7, 7]}`:                35,
		`{"start": [3, 4, 0], "hit": true, "impact": [3.3, 4, 0]}`: 35,
		`{"start": [3, 4, 0], "hit": true, "impact": [3, 4, -12]}`: 68,
	} {
		declared, err := preview.Encode(s, "Shot", []byte(value), preview.CostOptions{})
		if err != nil {
			t.Fatal(err)
		}
		hand, err := preview.Encode(s, "HandShot", []byte(value), preview.CostOptions{Extensions: extensions})
		if err != nil {
			t.Fatal(err)
		}
		if hand.Bits != bits || hand.Hex != declared.Hex || string(hand.Decoded) != string(declared.Decoded) || hand.Estimate {
			t.Errorf("%s:\nby hand  %d bits, %s, %s\ndeclared %d bits, %s, %s",
				value, hand.Bits, hand.Hex, hand.Decoded, declared.Bits, declared.Hex, declared.Decoded)
		}
		if !slices.ContainsFunc(hand.Spans, func(s preview.EncodedSpan) bool { return s.Name == "start" && s.Depth == 1 && s.Bits == 33 }) {
			t.Errorf("%s: start has no span of its own: %+v", value, hand.Spans)
		}
	}
}

func TestTheScenarioMeasuresTheRealSerializerWhenItHasIt(t *testing.T) {
	s := load(t)
	byHand, err := preview.Simulate(t.Context(), s, preview.SimOptions{Options: loopback.Options{Extensions: extensions}})
	if err != nil {
		t.Fatal(err)
	}
	standIn, err := preview.Simulate(t.Context(), s, preview.SimOptions{})
	if err != nil {
		t.Fatal(err)
	}
	if !byHand.Passed() || len(byHand.Estimates) > 0 || byHand.Clients[0].Bits["Turret.ByHand"] == 0 {
		t.Errorf("with the serializer: %+v", byHand)
	}
	if !slices.Equal(standIn.Estimates, []string{"Turret.last_shot", "Turret.ByHand"}) || standIn.Fingerprint == byHand.Fingerprint {
		t.Errorf("without it, the estimates are %v and the fingerprint %s", standIn.Estimates, standIn.Fingerprint)
	}
}
