package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/internal/text/textfile"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/preview"
)

func tuneCommand(app *app) *cobra.Command {
	var o preview.TuneOptions
	var scenario scenarioFlags
	var budget string
	cmd := &cobra.Command{
		Use:   "tune FILE -o OUT",
		Short: "Write the design again, cheaper on its scenario",
		Long: "Tune plays the scenario and fits predictors, codes, masks and grids, which loses nothing. Where a field has a\n" +
			"tolerance, it also picks the coarsest precision that keeps it. OUT keeps the file's comments, and may be FILE\n" +
			"itself. Without -o, tune only reports.",
		Example: "  repwright tune arena.yaml -o arena.yaml\n  repwright tune arena.yaml --budget 64kbit",
		Args:    needs("FILE"),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if cmd.Flags().Changed("budget") {
				if o.Budget, err = unit.ParseBitRate(budget); err != nil {
					return usagef("--budget: %v", err)
				}
			}
			o.Options = scenario.options(app)
			return blameUsage(app.tune(cmd.Context(), args[0], o))
		},
	}
	cmd.Flags().StringVarP(&o.Output, "output", "o", "", "the file to write")
	scenario.add(cmd)
	scenario.addPlay(cmd)
	cmd.Flags().StringVar(&budget, "budget", "", "also lower rates, and suggest accuracies, so that the busiest client's mean fits this, such as 64kbit")
	return cmd
}

// tuneAnswer is the result under --json.
type tuneAnswer struct {
	Scenario      string                     `json:"scenario"`
	Before        int64                      `json:"before"`
	After         int64                      `json:"after"`
	QualityBefore map[string]preview.Quality `json:"quality_before"`
	QualityAfter  map[string]preview.Quality `json:"quality_after"`
	HeldOutBefore int64                      `json:"held_out_before"`
	HeldOutAfter  int64                      `json:"held_out_after"`
	Changes       []preview.Proposal         `json:"changes"`
	Suggestions   []preview.Proposal         `json:"suggestions"` // not applied
	Notes         []string                   `json:"notes"`
	Output        string                     `json:"output,omitempty"`
}

func (a *app) tune(ctx context.Context, path string, o preview.TuneOptions) error {
	if err := refuseClashes(o.Play, o.Output); err != nil {
		return err
	}
	if _, err := a.load(path, o.Output); err != nil { // it bounds the file's size, and words each failure as other commands do
		return err
	}
	src, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	bar := a.progress("tuning")
	o.Progress = bar.set
	tuning, err := preview.Tune(ctx, path, src, o)
	if bar.finish(); err != nil {
		return err
	}
	if o.Output != "" {
		if err := textfile.WriteAtomic(o.Output, tuning.Source); err != nil {
			return err
		}
	}
	none := []preview.Proposal{}
	answer := tuneAnswer{
		Scenario: tuning.Scenario, Before: tuning.Before, After: tuning.After,
		QualityBefore: tuning.QualityBefore, QualityAfter: tuning.QualityAfter,
		HeldOutBefore: tuning.HeldOutBefore, HeldOutAfter: tuning.HeldOutAfter,
		Changes: none, Suggestions: none, Notes: append([]string{}, tuning.Notes...), Output: o.Output,
	}
	for _, p := range tuning.Proposals {
		if p.Advice {
			answer.Suggestions = append(answer.Suggestions, p)
		} else {
			answer.Changes = append(answer.Changes, p)
		}
	}
	return a.result(answer, answer.print)
}

func (t tuneAnswer) print(w io.Writer) {
	fmt.Fprintf(w, "%s: %s bytes before, %s after (%s)\n",
		t.Scenario, figure.Grouped(t.Before), figure.Grouped(t.After), figure.Change(float64(t.After), float64(t.Before)))
	if t.HeldOutBefore > 0 {
		fmt.Fprintf(w, "on play that was not fitted: %s bytes before, %s after (%s), in the second half, fitted on the first\n",
			figure.Grouped(t.HeldOutBefore), figure.Grouped(t.HeldOutAfter), figure.Change(float64(t.HeldOutAfter), float64(t.HeldOutBefore)))
	}
	if len(t.Changes) == 0 {
		fmt.Fprintln(w, "Nothing to change: no fitted table does better on this scenario.")
	}
	printQualityChange(w, t.QualityBefore, t.QualityAfter)
	printProposals(w, "Changes", t.Changes)
	printProposals(w, "Suggestions, not applied", t.Suggestions)
	for _, note := range t.Notes {
		fmt.Fprintf(w, "\n%s\n", note)
	}
	if t.Output != "" {
		fmt.Fprintf(w, "\nwrote %s\n", t.Output)
	}
}

func printProposals(w io.Writer, title string, proposals []preview.Proposal) {
	if len(proposals) == 0 {
		return
	}
	fmt.Fprintf(w, "\n%s:\n", title)
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, p := range proposals {
		effect := "saves " + figure.Count(p.Saving, "byte")
		if p.Saving < 0 {
			effect = "costs " + figure.Count(-p.Saving, "byte")
		}
		fmt.Fprintf(table, "  %s\t%s\t%s\n", p.Target, effect, p.Text)
	}
	_ = table.Flush() // w is memory
}
