package cli

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/repwright/repwright/preview"
)

func costCommand(app *app) *cobra.Command {
	return &cobra.Command{
		Use:   "cost FILE",
		Short: "Print the least and most bits of each field, struct, class and call",
		Long: "Print the least and most bits of each type, struct, class, field and call: as a full value, and as a\n" +
			"change against what the client holds. Masks and addressing come on top; sim measures those.",
		Args: needs("FILE"),
		RunE: func(_ *cobra.Command, args []string) error {
			s, err := app.load(args[0])
			if err != nil {
				return err
			}
			costs, err := preview.Costs(s, preview.CostOptions{Extensions: app.extensions})
			if err != nil {
				return err
			}
			byName := map[string]preview.Cost{}
			for _, c := range costs {
				byName[c.Name] = c
			}
			return app.result(map[string]any{"costs": byName}, func(w io.Writer) { printCosts(w, costs) })
		},
	}
}

func printCosts(w io.Writer, costs []preview.Cost) {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\t\tfull bits\tchange bits")
	for _, c := range costs {
		full, change := boundsText(c.Bounds), boundsText(c.Change)
		if c.Estimate {
			full, change = "~"+full, "~"+change
		}
		if c.Kind == "call" || c.Kind == "argument" {
			change = "-"
		}
		indent := strings.Repeat("  ", strings.Count(c.Name, "."))
		fmt.Fprintf(table, "%s%s\t%s\t%s\t%s\n", indent, c.Name, c.Kind, full, change)
	}
	_ = table.Flush() // w is memory
	if slices.ContainsFunc(costs, func(c preview.Cost) bool { return c.Estimate }) {
		fmt.Fprintln(w, "\n"+estimateLegend)
	}
}

func boundsText(b preview.Bounds) string {
	switch least := strconv.FormatInt(b.Min, 10); {
	case b.Max == nil:
		return least + " or more"
	case *b.Max == b.Min:
		return least
	default:
		return fmt.Sprintf("%s to %d", least, *b.Max)
	}
}
