package cli

import (
	"context"
	"fmt"
	"io"
	"log/slog"

	"github.com/spf13/cobra"

	"github.com/repwright/repwright/engine/rooms"
	"github.com/repwright/repwright/internal/text/figure"
)

type connectFlags struct {
	wire        wireFlag
	network     networkFlags
	stay        timeFlag
	log         stream
	name, token string
	room        string
	clients     int
}

func connectCommand(app *app) *cobra.Command {
	var flags connectFlags
	cmd := &cobra.Command{
		Use:   "connect FILE ADDR",
		Short: "Join a server as a real client",
		Long: "Connect joins a server that runs FILE's schema, and stays until the server ends or --for is up.\n" +
			"Over netcode, quic and webtransport it verifies the server's certificate, unless the address is on this machine and --ca is not given.",
		Example: "  repwright connect arena.yaml 127.0.0.1:7777 --for 5s --log client.jsonl",
		Args:    needs("FILE", "ADDR"),
		RunE: func(cmd *cobra.Command, args []string) error {
			return app.connect(cmd.Context(), args[0], args[1], &flags)
		},
	}
	flags.network.add(cmd)
	flags.wire.add(cmd)
	cmd.Flags().Var(&flags.stay, "for", "leave after this long (default: stay until the server ends)")
	cmd.Flags().StringVar(&flags.log.path, "log", "", "write a JSON line to this `file` for each thing that the client sees")
	cmd.Flags().StringVar(&flags.name, "name", "client", "the client's name in the log")
	cmd.Flags().StringVar(&flags.room, "room", "", "join the room with this `name`, and reconnect if the link breaks")
	cmd.Flags().StringVar(&flags.token, "token", "", "what to show a server that asks who the client is")
	cmd.Flags().StringVar(&flags.network.ca, "ca", "", "trust only the certificates in this PEM `file` (not for udp)")
	cmd.Flags().IntVar(&flags.clients, "clients", 1, "join as this many clients, which answer at different moments of the tick")
	return cmd
}

func (a *app) connect(ctx context.Context, path, addr string, flags *connectFlags) error {
	if flags.clients < 1 {
		return usagef("--clients must be at least 1")
	}
	if flags.room != "" && rooms.CheckName(flags.room) != nil {
		return usagef("--room: %v", rooms.CheckName(flags.room))
	}
	if err := refuseClashes(path, flags.log.path); err != nil {
		return err
	}
	s, err := a.load(path, flags.log.path)
	if err != nil {
		return err
	}
	c := &crowd{
		flags: flags, schema: s, addr: addr, serializers: a.extensions.Serializers,
		log: a.writerOf(&flags.log), logger: slog.New(slog.NewTextHandler(a.stderr, nil)),
	}
	visits, err := c.visit(ctx)
	if err := flags.log.finish(err); err != nil {
		return err
	}
	total := visitJSON{trafficJSON: trafficJSON{Client: flags.name}, ServerEnded: true}
	for _, visit := range visits {
		total.add(visit)
	}
	if flags.clients > 1 {
		total.Clients = visits
	}
	return a.result(total, total.print)
}

// visitJSON is what one client received and sent, or the sum for several.
type visitJSON struct {
	trafficJSON
	Objects     int         `json:"objects"`
	ServerEnded bool        `json:"server_ended"`
	Clients     []visitJSON `json:"clients,omitempty"`
}

func (v *visitJSON) add(other visitJSON) {
	v.BytesDown += other.BytesDown
	v.PacketsDown += other.PacketsDown
	v.BytesUp += other.BytesUp
	v.PacketsUp += other.PacketsUp
	v.Objects += other.Objects
	v.ServerEnded = v.ServerEnded && other.ServerEnded
}

func (v *visitJSON) print(w io.Writer) {
	if v.Clients != nil {
		fmt.Fprintf(w, "all %s stayed\n", figure.Count(len(v.Clients), "client"))
	}
	end := "left"
	if v.ServerEnded {
		end = "the server ended"
	}
	fmt.Fprintf(w, "%s, holding %s\nreceived %s, sent %s\n", end, figure.Count(v.Objects, "object"),
		traffic(v.BytesDown, v.PacketsDown), traffic(v.BytesUp, v.PacketsUp))
}
