package cli

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/preview"
)

// listedClients is the most clients that get a row each; beyond it, only the busiest do.
const listedClients = 12

func printSim(w io.Writer, r *preview.SimResult) {
	seconds := float64(r.Ticks) / float64(r.TickRate)
	fmt.Fprintf(w, "%s: %s at %d Hz (%s), seed %d, %s\n", r.Scenario, figure.Count(r.Ticks, "tick"), r.TickRate,
		figure.Duration(seconds), r.Seed, figure.Count(len(r.Clients), "client"))
	printPlayback(w, r.Capture)
	if len(r.Clients) > 0 {
		printClients(w, r)
		printBits(w, r, seconds)
		printQuality(w, r.Quality)
	}

	timing := r.Server.TickMS
	fmt.Fprintf(w, "\nserver: %s ms a tick, p99 %s ms; it sends %s kbit/s in all, over %s",
		figure.Number(timing.Mean), figure.Number(timing.P99), figure.Number(r.Server.EgressKbps), r.Transport)
	dropped := r.Server.DroppedCalls
	if dropped > 0 {
		var causes []string
		for _, cause := range slices.Sorted(maps.Keys(r.Server.DroppedBy)) {
			causes = append(causes, fmt.Sprintf("%s: %d", cause, r.Server.DroppedBy[cause]))
		}
		fmt.Fprintf(w, "; %s dropped (%s)", figure.Count(dropped, "call"), strings.Join(causes, ", "))
	}
	verdict := "converged"
	if !r.Converged {
		verdict = "NOT converged"
	}
	fmt.Fprintf(w, "\n%s after %s of settling\n", verdict, figure.Count(r.SettleTicks, "tick"))
	for _, difference := range r.Differences {
		fmt.Fprintf(w, "  %s\n", difference)
	}
	for _, e := range r.Expectations {
		fmt.Fprintf(w, "%s %s\n", map[bool]string{true: "ok:", false: "FAILED:"}[e.Holds], e.Text)
	}
}

func printClients(w io.Writer, r *preview.SimResult) {
	clients := slices.Clone(r.Clients)
	if len(clients) > listedClients {
		slices.SortStableFunc(clients, func(a, b preview.ClientResult) int { return cmp.Compare(b.BytesDown, a.BytesDown) })
		clients = clients[:listedClients/2]
	}
	rows := [][]string{{"client", "kbit/s down", "over " + r.Transport, "peak", "budget", "bytes/tick", "packets", "lost", "wait ms", "kbit/s up"}}
	for _, c := range clients {
		rows = append(rows, []string{
			c.Name, fmt.Sprintf("%.1f", c.KbpsDown), fmt.Sprintf("%.1f", c.WireKbpsDown), fmt.Sprintf("%.1f", c.PeakKbpsDown), figure.Plain(c.BudgetKbps),
			fmt.Sprintf("%.1f", float64(c.BytesDown)/float64(r.Ticks)), figure.Grouped(c.PacketsDown),
			figure.Grouped(c.PacketsLost), fmt.Sprintf("%.0f", c.MaxWaitMS), fmt.Sprintf("%.1f", c.KbpsUp),
		})
	}
	printColumns(w, rows)
	rest := len(r.Clients) - len(clients)
	if rest > 0 {
		fmt.Fprintf(w, "and %d that got no more; --json lists them all\n", rest)
		across := r.KbpsDown
		fmt.Fprintf(w, "kbit/s down across all clients: p50 %.1f, p90 %.1f, p99 %.1f, max %.1f\n", across.P50, across.P90, across.P99, across.Max)
	}
}

func printBits(w io.Writer, r *preview.SimResult, seconds float64) {
	bits, total := map[string]int64{}, int64(0)
	for _, c := range r.Clients {
		for name, n := range c.Bits {
			bits[name] += n
			total += n
		}
	}
	maps.DeleteFunc(bits, func(_ string, n int64) bool { return n == 0 })
	names := slices.SortedFunc(maps.Keys(bits), func(a, b string) int {
		return cmp.Or(cmp.Compare(bits[b], bits[a]), cmp.Compare(a, b))
	})

	rows := [][]string{{"to the mean client", "kbit/s", "bits/tick", "share"}}
	for _, name := range names {
		label, mean := name, float64(bits[name])/float64(len(r.Clients))
		if !strings.Contains(name, ".") {
			label = "(" + name + ")"
		} else if slices.Contains(r.Estimates, name) {
			label += " ~"
		}
		rows = append(rows, []string{
			label, fmt.Sprintf("%.2f", mean/1000/seconds), fmt.Sprintf("%.1f", mean/float64(r.Ticks)),
			fmt.Sprintf("%.1f%%", 100*float64(bits[name])/float64(total)),
		})
	}
	printColumns(w, rows)
	printNeverExercised(w, r.NeverExercised)
	if len(r.Estimates) > 0 {
		fmt.Fprintln(w, estimateLegend)
	}
}

func printNeverExercised(w io.Writer, names []string) {
	const listed = 6
	switch {
	case len(names) > listed:
		fmt.Fprintf(w, "never exercised: %s, and %d more; --json lists them all\n", strings.Join(names[:listed], ", "), len(names)-listed)
	case len(names) > 0:
		fmt.Fprintf(w, "never exercised: %s\n", strings.Join(names, ", "))
	}
}

// printColumns prints a blank line and then a table of names, on the left, and figures, flush right.
func printColumns(w io.Writer, rows [][]string) {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	fmt.Fprintln(w)
	for _, row := range rows {
		fmt.Fprintf(w, "%-*s", widths[0], row[0])
		for i, cell := range row[1:] {
			fmt.Fprintf(w, "  %*s", widths[i+1], cell)
		}
		fmt.Fprintln(w)
	}
}

const estimateLegend = "~ is an estimate: a `like` type stands in for a serializer that this build lacks."
