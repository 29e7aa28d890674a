package unit_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/repwright/repwright/internal/unit"
)

func TestABandwidthIsReadOrRefusedWithItsCause(t *testing.T) {
	for text, want := range map[string]string{
		"256kbit": "256000 <nil>", "1.5 Mbit/s": "1500000 <nil>", "64kbps": "64000 <nil>", "9000": "9000 <nil>", "64bit": "64 <nil>",
		"64": "needs a unit", "64kBps": "expected bits a second", "-1kbit": "expected bits a second", "0": "is not from", "2000gbit": "is not from",
	} {
		if got := fmt.Sprint(unit.ParseBitRate(text)); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("1.5mbit")
	f.Fuzz(func(t *testing.T, text string) {
		if rate, err := unit.ParseBitRate(text); err == nil && (rate < 1 || rate > 1e12) {
			t.Errorf("%q gave %d", text, rate)
		}
	})
}
