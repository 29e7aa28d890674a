package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/repwright/repwright/engine/capture"
	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/ui/internal/trust"
)

type attachFlags struct {
	length timeFlag
	output stream
	ca     string
	room   string
}

func attachCommand(app *app) *cobra.Command {
	var flags attachFlags
	cmd := &cobra.Command{
		Use:   "attach ADDR --for TIME -o FILE",
		Short: "Save a capture of a running server, from now on",
		Long: "Attach connects to a server that lets editors attach, and saves all that goes into it. Without --for, it goes on\n" +
			"until the server stops or you interrupt it. A token is taken from $" + tokenVariable + ".",
		Example: "  repwright attach :7780 --for 30s -o playtest.capture\n  repwright sim arena.yaml --play playtest.capture",
		Args:    needs("ADDR"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if flags.output.path == "" {
				return usagef("attach needs -o, the file to write")
			}
			if cmd.Flags().Changed("for") && flags.length == 0 {
				return usagef("--for must be more than 0")
			}
			return app.attach(cmd.Context(), args[0], &flags)
		},
	}
	cmd.Flags().Var(&flags.length, "for", "how much of the game to save")
	cmd.Flags().StringVarP(&flags.output.path, "output", "o", "", "the capture `file` to write")
	cmd.Flags().StringVar(&flags.room, "room", "", "the `name` of the room, on a server that has several")
	cmd.Flags().StringVar(&flags.ca, "ca", "", "use TLS, and trust the certificates in this PEM `file`")
	return cmd
}

func (a *app) attach(ctx context.Context, text string, flags *attachFlags) error {
	addr, err := address(text)
	if err != nil {
		return err
	}
	config, err := trust.File(flags.ca)
	if err != nil {
		return err
	}
	stream, err := capture.Attach(ctx, addr, capture.AttachOptions{TLS: config, Token: os.Getenv(tokenVariable), Room: flags.room})
	if err != nil {
		return err
	}
	var saved time.Duration
	wanted, bar := time.Duration(flags.length), a.progress("capturing")
	err = stream.Save(ctx, a.writerOf(&flags.output), capture.SaveOptions{Continue: func(length time.Duration) bool {
		saved = length
		if wanted > 0 {
			bar.set(int(min(saved, wanted).Milliseconds()), int(wanted.Milliseconds())+1)
		}
		return wanted == 0 || saved < wanted
	}})
	bar.finish()
	if err := flags.output.finish(err); err != nil {
		return err
	}
	switch {
	case saved == 0:
		return fmt.Errorf("the capture ended before the server at %s had played a tick", addr)
	case saved < wanted && ctx.Err() == nil:
		a.warnf("the server ended the capture after %s", figure.Duration(saved.Seconds()))
	}
	return a.result(struct {
		Output  string  `json:"output"`
		Seconds float64 `json:"seconds"`
	}{flags.output.path, saved.Seconds()}, func(w io.Writer) {
		fmt.Fprintf(w, "wrote %s of %s to %s\n", figure.Duration(saved.Seconds()), addr, flags.output.path)
	})
}
