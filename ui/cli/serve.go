package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"log/slog"
	"time"

	"github.com/spf13/cobra"

	"github.com/repwright/repwright/engine/capture"
	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/loopback"
)

type serveFlags struct {
	scenario scenarioFlags
	network  networkFlags
	inspect  inspectFlags
	rooms    roomFlags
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
			"  repwright serve arena.yaml --room red --room blue --directory redis://127.0.0.1:6379\n" +
			"  repwright serve arena.yaml --listen 0.0.0.0:7777 --transport netcode --cert cert.pem --key key.pem",
		Args: needs("FILE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			return blameUsage(app.serve(cmd.Context(), args[0], &flags))
		},
	}
	flags.scenario.add(cmd)
	flags.network.add(cmd)
	flags.inspect.add(cmd)
	flags.rooms.add(cmd)
	cmd.Flags().StringVar(&flags.listen, "listen", "127.0.0.1:7777", "the `address` to listen on; port 0 picks a free one")
	cmd.Flags().IntVar(&flags.wait, "wait", 0, "start the scenario once this many clients are connected")
	cmd.Flags().BoolVar(&flags.impair, "impair", false, "apply the scenario's links on top of the real network")
	cmd.Flags().StringVar(&flags.network.cert, "cert", "", "the server's certificate, a PEM `file` (not for udp)")
	cmd.Flags().StringVar(&flags.network.key, "key", "", "the certificate's private key, a PEM `file`")
	cmd.Flags().StringVar(&flags.network.public, "public-address", "", "the `address` at which clients reach this server, if it is not the one that it listens on")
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

// servedJSON is what a world's clients got, or the sum for several rooms.
type servedJSON struct {
	Ticks   int64         `json:"ticks"`
	Settled bool          `json:"settled"`
	Clients []trafficJSON `json:"clients"`
	Rooms   []roomJSON    `json:"rooms,omitempty"`
}

type roomJSON struct {
	Name string `json:"name"`
	servedJSON
}

func newServedJSON(served loopback.Served) servedJSON {
	result := servedJSON{Ticks: int64(served.Ticks), Settled: served.Settled, Clients: []trafficJSON{}}
	for _, t := range served.Traffic {
		result.Clients = append(result.Clients, trafficJSON(t))
	}
	return result
}

func sumOfRooms(rooms []roomJSON) servedJSON {
	sum := servedJSON{Settled: len(rooms) > 0, Clients: []trafficJSON{}, Rooms: rooms}
	for _, room := range rooms {
		sum.Ticks = max(sum.Ticks, room.Ticks)
		sum.Settled = sum.Settled && room.Settled
		sum.Clients = append(sum.Clients, room.Clients...)
	}
	return sum
}

func (s servedJSON) print(w io.Writer) {
	for _, room := range s.Rooms {
		fmt.Fprintf(w, "room %s: ", room.Name)
		room.print(w)
	}
	if len(s.Rooms) > 0 {
		return
	}
	fmt.Fprintf(w, "served %s to %s\n", figure.Count(s.Ticks, "tick"), figure.Count(len(s.Clients), "client"))
	for _, c := range s.Clients {
		fmt.Fprintf(w, "  %s: %s\n", c.Client, traffic(c.BytesDown, c.PacketsDown))
	}
}

func (a *app) serve(ctx context.Context, path string, flags *serveFlags) error {
	addr, err := address(flags.listen)
	if err != nil {
		return err
	}
	if err := cmp.Or(flags.rooms.check(flags, addr), refuseClashes(path, flags.inspect.capture.path)); err != nil {
		return err
	}
	s, err := a.load(path, flags.inspect.capture.path)
	if err != nil {
		return err
	}
	scenario := flags.scenario.options(a)
	o := loopback.HostOptions{
		Scenario: scenario.Scenario, Seed: scenario.Seed, Extensions: scenario.Extensions,
		WaitFor: flags.wait, Impair: flags.impair, Timeout: time.Duration(flags.network.timeout),
		Logger: slog.New(slog.NewTextHandler(a.stderr, nil)), Capture: flags.inspect.captureWriter(a),
	}
	// Rooms make worlds of their own. This one then only finds the scenario's faults and counts its places.
	world, err := loopback.NewHost(s, o)
	if err != nil {
		return err
	}
	inspector, err := flags.inspect.listen(o.Logger)
	if err != nil {
		return err
	}
	if inspector != nil {
		defer inspector.Close()
	}
	listener, err := flags.network.listen(a, addr, world.Places()*max(1, len(flags.rooms.names)), o.Logger)
	if err != nil {
		return err
	}
	defer listener.Close() // for the failures below: otherwise it is closed already
	if err := flags.inspect.createCapture(); err != nil {
		return err
	}

	var result servedJSON
	announce := func() error { return a.announce(listener, inspector, flags) }
	if flags.rooms.wanted() {
		server := &roomServer{schema: s, options: o, inspector: inspector}
		result, err = server.serve(ctx, flags, listener, announce)
	} else {
		result, err = serveWorld(ctx, world, inspector, listener, announce)
	}
	if err := flags.inspect.capture.finish(err); err != nil {
		return err
	}
	return a.result(result, result.print)
}

func serveWorld(ctx context.Context, world *loopback.Host, inspector *capture.Inspector, l listener, announce func() error) (servedJSON, error) {
	if inspector != nil {
		world.AddTo(inspector, "")
	}
	if err := announce(); err != nil {
		return servedJSON{}, err
	}
	served, err := world.Serve(ctx, l)
	return newServedJSON(served), err
}

// announce prints where the server is, once it is ready for clients and editors.
func (a *app) announce(l listener, inspector *capture.Inspector, flags *serveFlags) error {
	out := a.stdout
	if a.json {
		out = a.stderr
	}
	text := fmt.Sprintf("listening on %s\n", l.Addr())
	if inspector != nil {
		text += fmt.Sprintf("inspect on %s\n", inspector.Addr())
	}
	if flags.network.certificateHash != nil {
		text += fmt.Sprintf("certificate hash %x\n", flags.network.certificateHash)
	}
	_, err := io.WriteString(out, text)
	return err
}
