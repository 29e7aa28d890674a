package cli

import (
	"bytes"
	"cmp"
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/internal/text/textfile"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/preview"
	"github.com/repwright/repwright/schema"
)

type simFlags struct {
	scenario             scenarioFlags
	transport, report    string
	log, record, capture stream
}

func simCommand(app *app) *cobra.Command {
	var flags simFlags
	cmd := &cobra.Command{
		Use:   "sim FILE",
		Short: "Run a scenario, and print where every bit went",
		Long: "Sim runs a scenario through a real server and real clients, lets it settle, and prints what was sent.\n" +
			"It fails if one of the scenario's expectations does.",
		Example: "  repwright sim arena.yaml\n  repwright sim arena.yaml --scenario lossy --seed 7 --log run.jsonl --json",
		Args:    needs("FILE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			return blameUsage(app.sim(cmd.Context(), args[0], &flags))
		},
	}
	flags.scenario.add(cmd)
	flags.scenario.addPlay(cmd)
	flags.scenario.wire.add(cmd)
	choiceFlag(cmd, &flags.transport, "transport", "what carries the packets", string(loopback.Memory), string(loopback.UDP))
	cmd.Flags().StringVar(&flags.log.path, "log", "", "write a JSON line to this `file` for each thing that a peer sees")
	cmd.Flags().StringVar(&flags.record.path, "record", "", "record the first demo client, or else the first client, to this `file`")
	cmd.Flags().StringVar(&flags.capture.path, "capture", "", "write a capture of the server to this `file`")
	cmd.Flags().StringVar(&flags.report, "report", "", "write the tables and charts to this HTML `file`")
	return cmd
}

func (a *app) sim(ctx context.Context, path string, flags *simFlags) error {
	outputs := []string{flags.log.path, flags.record.path, flags.capture.path, flags.report}
	if err := cmp.Or(refuseClashes(path, outputs...), refuseClashes(flags.scenario.play, outputs...)); err != nil {
		return err
	}
	s, err := a.load(path, outputs...)
	if err != nil {
		return err
	}
	options, bar := flags.scenario.options(a), a.progress("simulating")
	options.Transport = loopback.Transport(flags.transport)
	defer bar.finish()
	captured := options
	captured.Capture = a.writerOf(&flags.capture)
	result, err := preview.Simulate(ctx, s, preview.SimOptions{
		Options: captured, Log: a.writerOf(&flags.log), Record: a.writerOf(&flags.record), Progress: bar.set,
	})
	if err := flags.log.finish(flags.record.finish(flags.capture.finish(err))); err != nil {
		return err
	}
	bar.finish()
	if flags.report != "" {
		if err := a.writeReport(ctx, flags.report, s, options); err != nil {
			return err
		}
	}

	err = a.result(struct {
		*preview.SimResult
		Problems schema.Problems `json:"problems"`
	}{result, jsonProblems(result.Problems)}, func(w io.Writer) { printSim(w, result) })
	for _, w := range result.Warnings {
		a.warnf("%s was %s %s, last at %s", w.Name, w.Cause, figure.Count(w.Count, "time"), w.Last)
	}
	a.printProblems(result.Problems)
	if err == nil && !result.Passed() {
		return errReported
	}
	return err
}

func (a *app) writeReport(ctx context.Context, path string, s *schema.Schema, options loopback.Options) error {
	bar := a.progress("making the report")
	defer bar.finish()
	var page bytes.Buffer
	if err := preview.WriteReport(ctx, &page, s, preview.ReportOptions{Options: options, Progress: bar.set}); err != nil {
		return err
	}
	return textfile.WriteAtomic(path, page.Bytes())
}
