package preview_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/repwright/repwright/preview"
	"github.com/repwright/repwright/schema"
)

// cart is a design at 10 Hz in which one object moves 1 a tick, watched over a link of two ticks. The arguments
// add keys to its class, fields, drives, and keys to the scenario.
func cart(class, fields, drive, scenario string) string {
	return fmt.Sprintf(`format: 1
tick_rate: 10
classes:
  Cart:
    %s
    fields: {position: {type: vec2, precision: 0.01}, %s}
    calls: {Honk: {to: server}}
scenarios:
  roll:
    duration: 60s
    clients: [{name: watcher, link: {latency: 200ms}}]
    objects: [{name: cart, class: Cart, drive: {%s}}]
    %s
`, class, fields, drive, scenario)
}

const rolling = `position: "vec2(tick, 0)"`

func simulated(t *testing.T, design string) *preview.SimResult {
	t.Helper()
	s, err := schema.Parse("cart.yaml", []byte(design))
	if err != nil {
		t.Fatal(err)
	}
	result, err := preview.Simulate(t.Context(), s, preview.SimOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestStalenessIsHowLongAgoTheServerHadTheClientsState(t *testing.T) {
	for name, c := range map[string]struct {
		design    string
		mean, max float64
	}{
		"latency":                 {cart("", "", rolling, ""), 200, 200},
		"a rate":                  {cart("rate: 1", "", rolling, ""), 650, 1100},
		"nothing changes":         {cart("", "", "", ""), 0, 0},
		"a change now and then":   {cart("", "n: int", "n: floor(tick / 10)", ""), 30, 200},
		"a value that comes back": {cart("", "n: int", "n: tick % 2", ""), 0, 0},
		"a withheld field":        {cart("", "n: {type: int, when: owner_only}", "n: tick", ""), 0, 0},
	} {
		got := simulated(t, c.design).Quality["Cart"].StalenessMS
		if math.Abs(got.Mean-c.mean) > 5 || got.Max != c.max || got.P99 != c.max {
			t.Errorf("%s: got %+v, want a mean of %g and at most %g", name, got, c.mean, c.max)
		}
	}
}

func TestErrorIsTheDistanceFromTheTruth(t *testing.T) {
	got := simulated(t, cart("rate: 1", "", rolling, "")).Quality["Cart"].Error
	if math.Abs(got.Mean-6.5) > 0.05 || math.Abs(got.Max-11) > 1e-6 || math.Abs(got.P99-11) > 0.1 {
		t.Errorf("got %+v", got)
	}
}

func TestExpectationsCanBoundQuality(t *testing.T) {
	expect := `expect: [max_staleness_ms == 1100, 'mean_error("Cart") > 6', 'p99_error("Cart") < 2', wire_kbps_down > kbps_down]`
	var holds []bool
	for _, e := range simulated(t, cart("rate: 1", "", rolling, expect)).Expectations {
		holds = append(holds, e.Holds)
	}
	if !slices.Equal(holds, []bool{true, true, false, true}) {
		t.Errorf("got %v", holds)
	}
	if _, err := schema.Parse("cart.yaml", []byte(cart("", "", "", `expect: 'max_error("Crat") < 1'`))); err == nil {
		t.Error("a misspelt class was accepted")
	}
}

func TestWireBytesAddTheHeadersOfTheScenariosTransport(t *testing.T) {
	for key, headers := range map[string]int64{"": 33, "transport: netcode": 47, "transport: ws": 42, "transport: quic": 104} {
		result := simulated(t, cart("", "", rolling, key))
		c := result.Clients[0]
		if c.WireBytesDown != c.BytesDown+headers*c.PacketsDown || result.Server.EgressKbps != c.WireKbpsDown {
			t.Errorf("%q: %d bytes in %d packets take %d", key, c.BytesDown, c.PacketsDown, c.WireBytesDown)
		}
	}
}

func TestWhatARunNeverExercisedIsNamed(t *testing.T) {
	got := simulated(t, cart("", "n: int", rolling, "")).NeverExercised
	if !slices.Equal(got, []string{"Cart.n", "Cart.Honk"}) {
		t.Errorf("got %v", got)
	}
}
