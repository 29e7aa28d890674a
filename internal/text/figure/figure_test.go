package figure_test

import (
	"math"
	"slices"
	"testing"

	"github.com/repwright/repwright/internal/text/figure"
)

func TestFiguresAreRoundedForPeople(t *testing.T) {
	for want, got := range map[string]string{
		"0": figure.Number(0), "0.0042": figure.Number(0.00423), "0.123": figure.Number(0.1234),
		"1.00": figure.Number(0.9999), "10.0": figure.Number(9.999), "-12.3": figure.Number(-12.34),
		"12346": figure.Number(12345.6), "1e+30": figure.Number(1e30), "NaN": figure.Number(math.NaN()),
		"0.3": figure.Plain(0.1 + 0.2), "20k": figure.Short(20000), "+0.500": figure.Signed(0.5),
		"-31.0%": figure.Change(69, 100), "+100.0%": figure.Change(2, 1), "same": figure.Change(0, 0), "new": figure.Change(1, 0),
		"67 ms": figure.Duration(2.0 / 30), "1.00 s": figure.Duration(0.9999),
		"1 bit": figure.Count(1, "bit"), "1,234,567 bits": figure.Count(1234567, "bit"), "-123": figure.Grouped(-123),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestMarksAreRoundAndInsideTheRange(t *testing.T) {
	if got, want := figure.Marks(-130, 260, 5), []float64{-100, 0, 100, 200}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	for _, r := range [][3]float64{{0, 0, 5}, {0, math.NaN(), 5}, {0, math.Inf(1), 5}, {0, 1, 0}, {1e300, 1.0000001e300, 5}} {
		if got := figure.Marks(r[0], r[1], r[2]); len(got) > 7 {
			t.Errorf("%v has %d marks", r, len(got))
		}
	}
}
