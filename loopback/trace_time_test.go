package loopback_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/schema"
)

func TestRowsWithRoundedTimesEachPlayOnTheirOwnTick(t *testing.T) {
	decimals := func(n int) func(float64, int) string {
		return func(seconds float64, _ int) string { return fmt.Sprintf("%.*f", n, seconds) }
	}
	writers := map[string]func(seconds float64, row int) string{
		"2 decimals":   decimals(2),
		"3 decimals":   decimals(3),
		"5 decimals":   decimals(5),
		"cut off":      func(s float64, _ int) string { return fmt.Sprintf("%.3f", math.Floor(s*1000+1e-9)/1000) },
		"rounded up":   func(s float64, _ int) string { return fmt.Sprintf("%.3f", math.Ceil(s*1000-1e-9)/1000) },
		"4 digits":     func(s float64, _ int) string { return fmt.Sprintf("%.4g", s) },
		"timestamps":   func(s float64, _ int) string { return fmt.Sprintf("%.3f", 1700000000.1234+s) },
		"float32":      func(s float64, _ int) string { return fmt.Sprint(float32(5000 + s)) },
		"a late timer": func(s float64, row int) string { return fmt.Sprintf("%.6f", s+0.001*float64(row%4)) },
	}
	const rows = 130
	for _, rate := range []int{24, 30, 60, 64} {
		for name, write := range writers {
			csv, want := "time,id,n\n", []string{"0 w spawn t:a"}
			for row := range rows {
				csv += fmt.Sprintf("%s,a,%d\n", write(float64(row)/float64(rate), row), row)
				if row > 0 {
					want = append(want, fmt.Sprintf("%d w update t:a n=%[1]d", row))
				}
			}
			source := design(`clients: [{name: w}], objects: [{name: t, class: Box, trace: trace.csv}]`)
			source = strings.Replace(source, "tick_rate: 10", fmt.Sprint("tick_rate: ", rate), 1)
			t.Run(fmt.Sprint(rate, " ", name), func(t *testing.T) {
				start(t, load(t, source, csv), loopback.Options{}).finish().want("", want...)
			})
		}
	}
}

func TestExactTimesBetweenTicksStillPlayOnTheNextTick(t *testing.T) {
	r := start(t, load(t, traced("time", ""), "time,id,count\n0,a,1\n0.12,a,2\n0.24,a,3\n0.36,a,4\n"), loopback.Options{})
	r.finish().want("update", "2 w update t:a n=2", "3 w update t:a n=3", "4 w update t:a n=4")
}

// twoTraces loads a scenario whose groups a and b play these files, each with those further keys.
func twoTraces(t *testing.T, a, b, keysOfA, keysOfB string) *schema.Schema {
	t.Helper()
	other := filepath.Join(t.TempDir(), "other.csv")
	if err := os.WriteFile(other, []byte(b), 0o600); err != nil {
		t.Fatal(err)
	}
	return load(t, design(fmt.Sprintf(`clients: [{name: w}], objects: [
		{name: a, class: Box, trace: {file: trace.csv, %s}}, {name: b, class: Box, trace: {file: '%s', %s}}]`, keysOfA, other, keysOfB)), a)
}

func (r *rig) warnings() string {
	var all []string
	for _, note := range r.stage.Notes() {
		all = append(all, note.Message)
	}
	return strings.Join(all, "\n")
}

func TestTwoTracesThatDriftApartAreWarnedOfUntilTheyShareAClock(t *testing.T) {
	for name, c := range map[string]struct{ a, b, keys string }{
		"frames that one lacks": {"time,id,n\n0,1,1\n1,1,2\n2,1,3\n3,1,4\n", "time,id,n\n0,1,1\n3,1,4\n", "step: frame"},
		"timestamps":            {"time,id,n\n9000,1,1\n9000.3,1,4\n", "time,id,n\n9000.2,1,1\n9000.3,1,4\n", "step: time"},
		"no time in common":     {"time,id,n\n9000,1,1\n9000.3,1,4\n", "time,id,n\n9000.2,1,1\n9000.28,1,4\n", "step: time"},
	} {
		t.Run(name, func(t *testing.T) {
			apart := start(t, twoTraces(t, c.a, c.b, c.keys, c.keys), loopback.Options{})
			if !strings.Contains(apart.warnings(), "drifts apart from trace.csv") {
				t.Errorf("the warnings are %q", apart.warnings())
			}
			unrelated := start(t, twoTraces(t, c.a, c.b, c.keys+", clock: one", c.keys+", clock: two"), loopback.Options{})
			shared := start(t, twoTraces(t, c.a, c.b, c.keys+", clock: match", c.keys+", clock: match"), loopback.Options{}).finish()
			shared.want("n=4", "3 w update a:1 n=4", "3 w update b:1 n=4")
			if shared.warnings() != "" || unrelated.warnings() != "" {
				t.Errorf("with clocks, the warnings are %q and %q", shared.warnings(), unrelated.warnings())
			}
		})
	}
}

func TestTracesOnOneClockStartOverTogether(t *testing.T) {
	s := twoTraces(t, "time,id,n\n0,1,1\n0.4,1,2\n", "time,id,n\n0,1,1\n0.1,1,2\n", "clock: c", "clock: c")
	r := start(t, s, loopback.Options{})
	r.stage.SetEndless(true)
	r.steps(7)
	r.want("spawn", "0 w spawn a:1 n=1", "0 w spawn b:1 n=1", "5 w spawn a:1 n=1", "5 w spawn b:1 n=1")
}
