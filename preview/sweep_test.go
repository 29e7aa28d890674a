package preview_test

import (
	"bytes"
	"math"
	"strings"
	"testing"

	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/preview"
)

func swept(t *testing.T, design, vary, values string) []preview.SweepPoint {
	t.Helper()
	result, err := preview.Sweep(t.Context(), "cart.yaml", []byte(design), preview.SweepOptions{Vary: vary, Values: strings.Fields(values)})
	if err != nil {
		t.Fatal(err)
	}
	return result.Points
}

func TestEachPointOfASweepIsWhatItsDesignSends(t *testing.T) {
	design := strings.Replace(cart("", "", `position: "vec2(tick / 3, 0)"`, ""), "60s", "6s", 1)
	for vary, values := range map[string]string{
		"Cart.rate": "10 1", "Cart.position.precision": "0.001 5", "loss": "0% 50%", "watcher.latency": "0ms 1s",
		"budget": "1mbit 200bit", "tick_rate": "30 5",
	} {
		points := swept(t, design, vary, values)
		if points[0].Overall.Error.Mean >= points[1].Overall.Error.Mean && vary != "tick_rate" {
			t.Errorf("%s: the error goes from %+v to %+v", vary, points[0].Overall.Error, points[1].Overall.Error)
		}
		for _, p := range points {
			applied, err := p.Apply([]byte(design))
			if err != nil {
				t.Fatal(err)
			}
			alone := simulated(t, string(applied))
			if math.Abs(alone.Clients[0].KbpsDown-p.KbpsDown) > 1e-9 || alone.Quality["Cart"] != p.Quality["Cart"] {
				t.Errorf("%s = %s: the sweep says %+v, and sim %v kbit/s and %+v", vary, p.Value, p, alone.Clients[0].KbpsDown, alone.Quality)
			}
		}
	}
}

func TestASweepVariesClientsAndLinksThatTheFileDoesNotList(t *testing.T) {
	points := swept(t, cart("", "", rolling, ""), "clients", "1 4")
	if ratio := points[1].EgressKbps / points[0].EgressKbps; math.Abs(ratio-4) > 0.1 {
		t.Errorf("four clients take %g times the egress of one", ratio)
	}
	points = swept(t, "format: 1\nclasses: {Ball: {fields: {position: vec2}}}", "latency", "0ms 500ms")
	if points[0].Overall.StalenessMS.Mean > 100 || points[1].Overall.StalenessMS.Mean < 400 {
		t.Errorf("got %+v", points)
	}
}

func TestASweepRefusesWhatItCannotVary(t *testing.T) {
	for given, want := range map[string]string{
		"Crat.rate=1": `"Cart"`, "Cart.rate=1,-1": "cannot be -1", "Cart.speed=1": "speed", "los=1": `"loss"`,
		"Cart.rate=1,,2": "value 2 is empty", "Cart.position.range=[0": "cannot be [0", "Cart.=1": "cannot be 1",
		"Cart.rate=1" + strings.Repeat(",1", 100): "101 values; the limit is 100",
	} {
		vary, values, _ := strings.Cut(given, "=")
		_, err := preview.Sweep(t.Context(), "cart.yaml", []byte(cart("", "", "", "")), preview.SweepOptions{Vary: vary, Values: strings.Split(values, ",")})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", given, err)
		}
	}
}

func TestWhatPlaysSeveralRunsRefusesToWriteACapture(t *testing.T) {
	var file bytes.Buffer
	design, options := []byte(cart("", "", "", "")), loopback.Options{Capture: &file}
	_, sweepErr := preview.Sweep(t.Context(), "cart.yaml", design, preview.SweepOptions{Options: options, Vary: "tick_rate", Values: []string{"10"}})
	_, tuneErr := preview.Tune(t.Context(), "cart.yaml", design, preview.TuneOptions{Options: options})
	for _, err := range []error{sweepErr, tuneErr} {
		if err == nil || !strings.Contains(err.Error(), "cannot write a capture") || file.Len() > 0 {
			t.Errorf("got %v, and %d bytes", err, file.Len())
		}
	}
}
