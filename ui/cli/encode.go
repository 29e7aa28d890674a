package cli

import (
	"fmt"
	"io"
	"regexp"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/preview"
)

func encodeCommand(app *app) *cobra.Command {
	return &cobra.Command{
		Use:   "encode FILE TYPE VALUE",
		Short: "Take one JSON value through the whole pipeline",
		Long: "Quantize, write, read and dequantize one JSON value, and print its bits and what a receiver gets.\n" +
			"TYPE is an entry of types, a struct, an enum, or a field or call such as Pawn.health.",
		Example: `  repwright encode shot.yaml Shot '{"start": [1, 2, 3], "hit": true}'`,

		DisableFlagParsing: true,
		Args:               parseWithNegativeNumbers(needs("FILE", "TYPE", "VALUE")),
		RunE: func(cmd *cobra.Command, _ []string) error {
			args := cmd.Flags().Args()
			s, err := app.load(args[0])
			if err != nil {
				return err
			}
			e, err := preview.Encode(s, args[1], []byte(args[2]), preview.CostOptions{Extensions: app.extensions})
			if err != nil {
				return blameUsage(err)
			}
			for _, warning := range e.Warnings {
				app.warnf("%s", warning)
			}
			return app.result(e, func(w io.Writer) { printEncoding(w, e) })
		},
	}
}

var negativeNumber = regexp.MustCompile(`^-\d`)

// parseWithNegativeNumbers parses a command's flags in cobra's place, which would take -1.5 for one. It puts a
// space before such a number, which JSON ignores.
func parseWithNegativeNumbers(check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		shielded := make([]string, len(args))
		for i, arg := range args {
			shielded[i] = negativeNumber.ReplaceAllString(arg, " $0")
		}
		if err := cmd.Flags().Parse(shielded); err != nil {
			return suggestFlag(cmd, err)
		}
		if cmd.Flags().Changed("help") {
			return pflag.ErrHelp
		}
		return check(cmd, cmd.Flags().Args())
	}
}

func printEncoding(w io.Writer, e *preview.Encoding) {
	fmt.Fprintf(w, "bits     %d", e.Bits)
	if e.Estimate {
		fmt.Fprint(w, " (an estimate: a `like` type stands in for a serializer that this build lacks)")
	}
	fmt.Fprintf(w, "\nhex      %s\ndecoded  %s\n", e.Hex, e.Decoded)
	if e.OffBy != nil {
		fmt.Fprintf(w, "off by   %s\n", figure.Number(*e.OffBy))
	}
	if len(e.Spans) < 2 {
		return
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\npart\tfrom\tbits\tvalue")
	for _, span := range e.Spans[1:] {
		fmt.Fprintf(table, "%s%s\t%d\t%d\t%s\n", strings.Repeat("  ", span.Depth-1), span.Name, span.Start, span.Bits, span.Value)
	}
	_ = table.Flush() // w is memory
}
