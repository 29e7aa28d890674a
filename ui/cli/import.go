package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/repwright/repwright/internal/design/keys"
	"github.com/repwright/repwright/internal/text/argument"
	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/internal/text/textfile"
	"github.com/repwright/repwright/loopback"
)

func importCommand(app *app) *cobra.Command {
	var o loopback.ImportOptions
	var header int
	var fields []string
	var leaveAfter time.Duration
	cmd := &cobra.Command{
		Use:   "import TRACE -o DESIGN",
		Short: "Write a design that plays a CSV file of recorded motion",
		Long: "Import reads a file as its tool exported it, and writes a design whose scenario plays it to one client. It finds\n" +
			"the time, the id, vectors and rotations, and each field's type, range and precision, and prints what it took each\n" +
			"column for. A flag corrects each guess. The trace is not changed. Without -o, import only reports.",
		Example: "  repwright import lap.csv -o lap.yaml --up y\n" +
			"  repwright import demo.csv -o demo.yaml --time tick --frame-rate 64 --id steamid --field aim:rotator=pitch,yaw,roll",
		Args: needs("TRACE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("header") {
				o.Header = &header
			}
			if cmd.Flags().Changed("leave-after") {
				o.LeaveAfter = &leaveAfter
			}
			if !cmd.Flags().Changed("up") {
				o.Up = "" // so that a likely y is pointed out
			}
			for _, text := range fields {
				field, err := argument.ParseField(text)
				if err != nil {
					return usagef("--field: %v", err)
				}
				o.Fields = append(o.Fields, loopback.ImportField(field))
			}
			return blameUsage(app.importTrace(args[0], o))
		},
	}
	choices := func(key string) []string { return keys.Trace.Key(key, "").Holds.Choices }
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVarP(&o.Design, "output", "o", "", "the design to write")
	flags.StringSliceVar(&o.Time, "time", nil, "the `column` of times, a date's and a time's, or none")
	choiceFlag(cmd, &o.TimeUnit, "time-unit", "what the time's numbers count", choices("time_unit")...)
	flags.Float64Var(&o.FrameRate, "frame-rate", 0, "the time counts frames, this `many` a second")
	flags.IntVar(&o.TickRate, "tick-rate", 0, "the design's ticks a second; by default the file's own pace")
	flags.StringSliceVar(&o.ID, "id", nil, "the `columns` that say which object a row is about, or none")
	flags.DurationVar(&leaveAfter, "leave-after", 0, "an object with no row for longer leaves, and may return; 0 for never")
	flags.StringSliceVar(&o.Position, "position", nil, "two or three `columns`, or none")
	choiceFlag(cmd, &o.Up, "up", "the file's vertical axis", choices("up")...)
	choiceFlag(cmd, &o.Angles, "angles", "the unit of the file's angles", argument.AngleUnits()...)
	flags.StringArrayVar(&fields, "field", nil, "make a field: `NAME[:TYPE]=COLUMNS`; may be repeated")
	flags.StringSliceVar(&o.Ignore, "ignore", nil, "`columns` to leave out")
	flags.IntVar(&header, "header", 0, "the `line` that names the columns; 0 if there is none")
	choiceFlag(cmd, &o.Decimal, "decimal", "the decimal mark", choices("decimal")...)
	flags.StringVar(&o.Class, "class", "", "the `name` of the design's class (default Body)")
	return cmd
}

// importAnswer is the result under --json.
type importAnswer struct {
	*loopback.ImportResult
	Output string `json:"output,omitempty"`
}

func (a *app) importTrace(path string, o loopback.ImportOptions) error {
	trace, _ := os.Stat(path) // a file that cannot be read is reported below
	design, _ := os.Stat(o.Design)
	if trace != nil && design != nil && os.SameFile(trace, design) {
		return usagef("%s is the trace itself: write the design to another file", o.Design)
	}
	imported, err := loopback.ImportTrace(path, o)
	tie, ok := errors.AsType[*loopback.ImportTieError](err)
	if ok {
		return fmt.Errorf("%w; choose one with --%s", err, tie.What)
	}
	if err != nil {
		return err
	}
	if o.Design != "" {
		if err := textfile.WriteAtomic(o.Design, imported.Source); err != nil {
			return err
		}
	}
	answer := importAnswer{imported, o.Design}
	return a.result(answer, answer.print)
}

func (i importAnswer) print(w io.Writer) {
	oneLine := strings.NewReplacer("\t", " ", "\n", " ").Replace
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Column\tTaken for")
	for _, c := range i.Columns {
		fmt.Fprintf(table, "%s\t%s\n", oneLine(c.Name), oneLine(c.Use))
	}
	fmt.Fprintln(table, "\nFlag\tChosen")
	for _, f := range i.Findings {
		fmt.Fprintf(table, "--%s\t%s\n", f.What, oneLine(f.String()))
	}
	_ = table.Flush() // w is memory
	for _, note := range i.Notes {
		fmt.Fprintf(w, "\n%s\n", note)
	}
	fmt.Fprintf(w, "\n%s for %s\n", figure.Count(i.Objects, "object"), figure.Duration(float64(i.Ticks)/float64(i.TickRate)))
	if i.Output != "" {
		fmt.Fprintf(w, "wrote %s\n", i.Output)
	}
}
