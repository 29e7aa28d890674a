package cli

import (
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/repwright/repwright/preview"
)

func whyCommand(app *app) *cobra.Command {
	var scenario scenarioFlags
	var question preview.WhyOptions
	var at timeFlag
	cmd := &cobra.Command{
		Use:   "why FILE --client C --object O --at TIME",
		Short: "Say why a client has or lacks an object or a field",
		Long:  "Why plays a scenario up to a time, and gives the server's own reasons, with the values put in.",
		Example: "  repwright why arena.yaml --client player2 --object hero1 --at 2s\n" +
			"  repwright why arena.yaml --client player2 --object hero1 --field ammo --at 2s",
		Args: needs("FILE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if question.Client == "" || question.Object == "" {
				return usagef("why needs --client and --object")
			}
			s, err := app.load(args[0])
			if err != nil {
				return err
			}
			if cmd.Flags().Changed("at") {
				question.At = (*time.Duration)(&at)
			}
			bar := app.progress("simulating")
			question.Options, question.Progress = scenario.options(app), bar.set
			answer, err := preview.Why(cmd.Context(), s, question)
			bar.finish()
			if err != nil {
				return blameUsage(err)
			}
			return app.result(answer, func(w io.Writer) {
				for _, line := range answer.Lines {
					fmt.Fprintln(w, line)
				}
				printPlayback(w, answer.Capture)
			})
		},
	}
	scenario.add(cmd)
	scenario.addPlay(cmd)
	scenario.wire.add(cmd)
	cmd.Flags().StringVar(&question.Client, "client", "", "the client's name in the scenario")
	cmd.Flags().StringVar(&question.Object, "object", "", "the object's name in the scenario")
	cmd.Flags().StringVar(&question.Field, "field", "", "ask about this field of the object")
	cmd.Flags().Var(&at, "at", "when to ask (default: the scenario's last tick)")
	return cmd
}
