package cli

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/preview"
)

type connectFlags struct {
	network     networkFlags
	stay        timeFlag
	log         stream
	name, token string
}

func connectCommand(app *app) *cobra.Command {
	var flags connectFlags
	cmd := &cobra.Command{
		Use:   "connect FILE ADDR",
		Short: "Join a server as a real client",
		Long: "Connect joins a server that runs FILE's schema, and stays until the server ends or --for is up.\n" +
			"Over quic it verifies the server's certificate, unless the address is on this machine and --ca is not given.",
		Example: "  repwright connect arena.yaml 127.0.0.1:7777 --for 5s --log client.jsonl",
		Args:    needs("FILE", "ADDR"),
		RunE: func(cmd *cobra.Command, args []string) error {
			return app.connect(cmd.Context(), args[0], args[1], &flags)
		},
	}
	flags.network.add(cmd)
	cmd.Flags().Var(&flags.stay, "for", "leave after this long (default: stay until the server ends)")
	cmd.Flags().StringVar(&flags.log.path, "log", "", "write a JSON line to this `file` for each thing that the client sees")
	cmd.Flags().StringVar(&flags.name, "name", "client", "the client's name in the log")
	cmd.Flags().StringVar(&flags.token, "token", "", "what to show a server that asks who the client is")
	cmd.Flags().StringVar(&flags.network.ca, "ca", "", "trust only the certificates in this PEM `file` (quic, ws)")
	return cmd
}

func (a *app) connect(ctx context.Context, path, addr string, flags *connectFlags) error {
	if err := refuseClashes(path, flags.log.path); err != nil {
		return err
	}
	s, err := a.load(path, flags.log.path)
	if err != nil {
		return err
	}
	if flags.stay > 0 {
		var stop context.CancelFunc
		ctx, stop = context.WithTimeout(ctx, time.Duration(flags.stay))
		defer stop()
	}
	link, err := flags.network.dial(ctx, addr)
	if err != nil {
		return err
	}
	visit, err := preview.Connect(ctx, s, link, preview.ConnectOptions{
		Client: engine.ClientOptions{
			Token: []byte(flags.token), Serializers: a.extensions.Serializers, Timeout: time.Duration(flags.network.timeout),
		},
		Log: a.writerOf(&flags.log), Name: flags.name,
	})
	if err == nil && !visit.Connected {
		err = fmt.Errorf("%s did not answer the handshake", addr)
	}
	if err := flags.log.finish(err); err != nil {
		return err
	}
	visit.Client = flags.name
	return a.result(struct {
		trafficJSON
		Objects     int  `json:"objects"`
		ServerEnded bool `json:"server_ended"`
	}{trafficJSON(visit.Traffic), visit.Objects, visit.ServerEnded}, func(w io.Writer) {
		end := "left"
		if visit.ServerEnded {
			end = "the server ended"
		}
		fmt.Fprintf(w, "%s, holding %s\nreceived %s, sent %s\n", end, figure.Count(visit.Objects, "object"),
			traffic(visit.BytesDown, visit.PacketsDown), traffic(visit.BytesUp, visit.PacketsUp))
	})
}
