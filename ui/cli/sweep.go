package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/repwright/repwright/internal/text/argument"
	"github.com/repwright/repwright/preview"
)

func sweepCommand(app *app) *cobra.Command {
	var scenario scenarioFlags
	var vary []string
	cmd := &cobra.Command{
		Use:   "sweep FILE --vary NAME=A,B,C",
		Short: "Try several values of a setting, and show bytes against error",
		Long: "Sweep plays the scenario once for each value, and prints what each sends and how stale and how far off the\n" +
			"clients' copies are. NAME is a key of a class, a field or a scenario's group; or budget, loss, latency, jitter,\n" +
			"clients or tick_rate. The file is not changed.",
		Example: "  repwright sweep arena.yaml --vary Fighter.rate=5,10,30\n" +
			"  repwright sweep arena.yaml --vary Fighter.position.precision=0.01,0.1\n" +
			"  repwright sweep arena.yaml --vary budget=16kbit,64kbit",
		Args: needs("FILE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(vary) != 1 || !strings.Contains(vary[0], "=") {
				return usagef("sweep needs one --vary, with a name and its values, such as --vary Pawn.rate=2,5,22")
			}
			name, list, _ := strings.Cut(vary[0], "=")
			values, err := argument.SplitValues(list)
			if err != nil {
				return usagef("--vary: %v", err)
			}
			o := preview.SweepOptions{Options: scenario.options(app), Vary: strings.TrimSpace(name), Values: values}
			return blameUsage(app.sweep(cmd.Context(), args[0], o))
		},
	}
	scenario.add(cmd)
	scenario.addPlay(cmd)
	scenario.wire.add(cmd)
	cmd.Flags().StringArrayVar(&vary, "vary", nil, "the setting and its values, as `NAME=A,B,C`")
	return cmd
}

// sweepPoint is a point under --json, where a value that is a number is written as one.
type sweepPoint struct {
	Value json.RawMessage `json:"value"`
	preview.SweepPoint
}

func jsonOfValue(text string) json.RawMessage {
	if json.Valid([]byte(text)) {
		return json.RawMessage(text)
	}
	if number, err := strconv.ParseFloat(text, 64); err == nil { // such as .5
		if encoded, err := json.Marshal(number); err == nil {
			return encoded
		}
	}
	quoted, _ := json.Marshal(text) // a string always encodes
	return quoted
}

func (a *app) sweep(ctx context.Context, path string, o preview.SweepOptions) error {
	if _, err := a.load(path); err != nil { // it bounds the file's size, and words each failure as other commands do
		return err
	}
	src, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	bar := a.progress("sweeping")
	o.Progress = bar.set
	result, err := preview.Sweep(ctx, path, src, o)
	bar.finish()
	if err != nil {
		return err
	}
	answer := struct {
		*preview.SweepResult
		Points []sweepPoint `json:"points"`
	}{SweepResult: result}
	for _, p := range result.Points {
		answer.Points = append(answer.Points, sweepPoint{jsonOfValue(p.Value), p})
	}
	return a.result(answer, func(w io.Writer) { printSweep(w, result) })
}

func printSweep(w io.Writer, r *preview.SweepResult) {
	fmt.Fprintf(w, "%s: kbit/s to the mean client, and the quality of its copies\n", r.Scenario)
	rows := [][]string{append([]string{r.Vary, "kbit/s", "on the wire", "class"}, qualityHeadings...)}
	for _, p := range r.Points {
		lead := []string{p.Value, fmt.Sprintf("%.1f", p.KbpsDown), fmt.Sprintf("%.1f", p.WireKbpsDown)}
		if len(p.Quality) == 0 {
			rows = append(rows, lead)
		}
		for _, class := range slices.Sorted(maps.Keys(p.Quality)) {
			rows = append(rows, slices.Concat(lead, []string{class}, qualityCells(p.Quality[class])))
			lead = make([]string, len(lead))
		}
	}
	printColumns(w, rows)
	for _, note := range r.Notes {
		fmt.Fprintln(w, note)
	}
}
