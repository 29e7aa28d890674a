package cli

import (
	"io"
	"maps"
	"slices"

	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/preview"
)

var qualityHeadings = []string{"stale ms", "p99", "max", "error", "p99", "max"}

// qualityCells writes the figures under qualityHeadings.
func qualityCells(q preview.Quality) (cells []string) {
	for _, s := range []preview.Spread{q.StalenessMS, q.Error} {
		if s.Samples == 0 {
			cells = append(cells, "-", "-", "-")
		} else {
			cells = append(cells, figure.Number(s.Mean), figure.Number(s.P99), figure.Number(s.Max))
		}
	}
	return cells
}

func printQuality(w io.Writer, quality map[string]preview.Quality) {
	rows := [][]string{append([]string{"on the clients"}, qualityHeadings...)}
	for _, class := range slices.Sorted(maps.Keys(quality)) {
		rows = append(rows, append([]string{class}, qualityCells(quality[class])...))
	}
	if len(rows) > 1 {
		printColumns(w, rows)
	}
}

// printQualityChange prints two rows for each class whose quality differs, or says that none does.
func printQualityChange(w io.Writer, before, after map[string]preview.Quality) {
	rows := [][]string{append([]string{"on the clients"}, qualityHeadings...)}
	for _, class := range slices.Sorted(maps.Keys(before)) {
		was, now := qualityCells(before[class]), qualityCells(after[class])
		if !slices.Equal(was, now) {
			rows = append(rows, append([]string{class + " before"}, was...), append([]string{class + " after"}, now...))
		}
	}
	if len(rows) == 1 {
		_, _ = io.WriteString(w, "Staleness and error stay as they are.\n") // w is memory
		return
	}
	printColumns(w, rows)
}
