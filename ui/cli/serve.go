package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"time"

	"github.com/spf13/cobra"

	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/loopback"
)

type serveFlags struct {
	scenario scenarioFlags
	network  networkFlags
	inspect  inspectFlags
	listen   string
	wait     int
	impair   bool
}

func serveCommand(app *app) *cobra.Command {
	var flags serveFlags
	cmd := &cobra.Command{
		Use:   "serve FILE --listen ADDR",
		Short: "Host a scenario's world in real time, for real clients",
		Long: "Serve plays a scenario's world for its duration. Clients take the scenario's places in order, with\n" +
			"their views, budgets and objects. An address with no host is on 127.0.0.1.",
		Example: "  repwright serve arena.yaml --listen :7777\n" +
			"  repwright serve arena.yaml --listen 0.0.0.0:7777 --transport netcode --cert cert.pem --key key.pem",
		Args: needs("FILE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			return blameUsage(app.serve(cmd.Context(), args[0], &flags))
		},
	}
	flags.scenario.add(cmd)
	flags.network.add(cmd)
	flags.inspect.add(cmd)
	cmd.Flags().StringVar(&flags.listen, "listen", "127.0.0.1:7777", "the `address` to listen on; port 0 picks a free one")
	cmd.Flags().IntVar(&flags.wait, "wait", 0, "start the scenario once this many clients are connected")
	cmd.Flags().BoolVar(&flags.impair, "impair", false, "apply the scenario's links on top of the real network")
	cmd.Flags().StringVar(&flags.network.cert, "cert", "", "the server's certificate, a PEM `file` (netcode, quic, ws)")
	cmd.Flags().StringVar(&flags.network.key, "key", "", "the certificate's private key, a PEM `file`")
	cmd.Flags().StringVar(&flags.network.public, "public-address", "", "the `address` at which clients reach this server, if a NAT is in between")
	return cmd
}

// trafficJSON is loopback.Traffic under --json.
type trafficJSON struct {
	Client      string `json:"name"`
	BytesDown   int64  `json:"bytes_down"`
	PacketsDown int64  `json:"packets_down"`
	BytesUp     int64  `json:"bytes_up"`
	PacketsUp   int64  `json:"packets_up"`
}

func (a *app) serve(ctx context.Context, path string, flags *serveFlags) error {
	addr, err := address(flags.listen)
	if err != nil {
		return err
	}
	if err := refuseClashes(path, flags.inspect.capture.path); err != nil {
		return err
	}
	s, err := a.load(path, flags.inspect.capture.path)
	if err != nil {
		return err
	}
	o, logger := flags.scenario.options(a), slog.New(slog.NewTextHandler(a.stderr, nil))
	host, err := loopback.NewHost(s, loopback.HostOptions{
		Scenario: o.Scenario, Seed: o.Seed, Extensions: o.Extensions,
		WaitFor: flags.wait, Impair: flags.impair, Timeout: time.Duration(flags.network.timeout),
		Logger: logger, Capture: flags.inspect.captureWriter(a),
	})
	if err != nil {
		return err
	}
	inspector, err := flags.inspect.listen(host, logger)
	if err != nil {
		return err
	}
	if inspector != nil {
		defer inspector.Close()
	}
	listener, err := flags.network.listen(a, addr, host.Places(), logger)
	if err != nil {
		return err
	}
	announcements := a.stdout
	if a.json {
		announcements = a.stderr
	}
	if err := flags.inspect.createCapture(); err != nil {
		return errors.Join(err, listener.Close())
	}
	addresses := fmt.Sprintf("listening on %s\n", listener.Addr())
	if inspector != nil {
		addresses += fmt.Sprintf("inspect on %s\n", inspector.Addr())
	}
	if _, err := io.WriteString(announcements, addresses); err != nil {
		return flags.inspect.capture.finish(errors.Join(err, listener.Close()))
	}

	served, err := host.Serve(ctx, listener)
	if err := flags.inspect.capture.finish(err); err != nil {
		return err
	}
	clients := []trafficJSON{}
	for _, t := range served.Traffic {
		clients = append(clients, trafficJSON(t))
	}
	return a.result(struct {
		Ticks   int64         `json:"ticks"`
		Settled bool          `json:"settled"`
		Clients []trafficJSON `json:"clients"`
	}{int64(served.Ticks), served.Settled, clients}, func(w io.Writer) {
		fmt.Fprintf(w, "served %s to %s\n", figure.Count(served.Ticks, "tick"), figure.Count(len(clients), "client"))
		for _, c := range clients {
			fmt.Fprintf(w, "  %s: %s\n", c.Client, traffic(c.BytesDown, c.PacketsDown))
		}
	})
}
