package insight

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"
)

// WriteCSV writes a line for each row, with the baseline's figures beside it when there is one.
func (c *Costs) WriteCSV(w io.Writer) error {
	columns := []string{
		"count", "bits", "least_bits", "most_bits", "mean_bits", "per_second", "kbps", "share", "worst_error", "mean_error",
		"mean_staleness_ms", "p99_staleness_ms", "max_staleness_ms", "mean_copy_error", "p99_copy_error", "max_copy_error",
	}
	heading := append([]string{"direction", "kind", "name"}, columns...)
	if c.Compared {
		for _, name := range columns {
			heading = append(heading, "baseline_"+name)
		}
	}
	lines := [][]string{heading}
	for _, row := range c.All() {
		direction := "down"
		if row.Up {
			direction = "up"
		}
		line := append([]string{direction, row.Kind.String(), inert(row.Path)}, row.cells()...)
		if c.Compared {
			line = append(line, row.Before.cells()...)
		}
		lines = append(lines, line)
	}
	return csv.NewWriter(w).WriteAll(lines)
}

func (f Figures) cells() []string {
	number := func(v float64, known bool) string {
		if !known {
			return ""
		}
		return strconv.FormatFloat(v, 'f', -1, 64)
	}
	counted, sampled := f.Count > 0, f.Error.Samples > 0
	cells := []string{
		number(float64(f.Count), counted), number(float64(f.Bits), true),
		number(float64(f.Least), counted), number(float64(f.Most), counted), number(f.MeanBits(), counted),
		number(f.PerSecond, counted), number(f.Kbps, true), number(f.Share, true),
		number(f.Error.Worst, sampled), number(f.Error.Mean(), sampled),
	}
	for _, s := range []Summary{f.Copies.StaleMS, f.Copies.Error} {
		cells = append(cells, number(s.Mean, s.Samples > 0), number(s.P99, s.Samples > 0), number(s.Max, s.Samples > 0))
	}
	return cells
}

// inert keeps a spreadsheet from running a name as a formula.
func inert(text string) string {
	trimmed := strings.TrimSpace(text)
	if trimmed != "" && strings.ContainsRune("=+-@", rune(trimmed[0])) {
		return "'" + text
	}
	return text
}
