package cli

import (
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/repwright/repwright/engine/record"
	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/preview"
)

func replayCommand(app *app) *cobra.Command {
	var log stream
	var from, to timeFlag
	cmd := &cobra.Command{
		Use:   "replay RECORDING",
		Short: "Play a recording through a real client",
		Long: "Replay plays what `sim --record` or a game wrote. A recording holds its own schema.\n" +
			"After --from, the log opens with a spawn for each object that is there by then.",
		Example: "  repwright replay match.rec --log match.jsonl\n  repwright replay match.rec --from 10s --to 12s --log cut.jsonl",
		Args:    needs("RECORDING"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := refuseClashes(args[0], log.path); err != nil {
				return err
			}
			recording, err := readRecording(args[0])
			if err != nil {
				return err
			}
			bar := app.progress("playing")
			result, err := preview.Replay(cmd.Context(), recording, preview.ReplayOptions{
				From: time.Duration(from), To: time.Duration(to),
				Log: app.writerOf(&log), Extensions: app.extensions, Progress: bar.set,
			})
			bar.finish()
			if err := log.finish(err); err != nil {
				return blameUsage(err)
			}
			if result.Cut {
				app.warnf("%s was cut short, and plays up to the cut at %s", args[0], figure.Duration(result.Seconds))
			}
			return app.result(result, func(w io.Writer) { printReplay(w, result) })
		},
	}
	cmd.Flags().StringVar(&log.path, "log", "", "write a JSON line to this `file` for each thing that the client sees")
	cmd.Flags().Var(&from, "from", "seek to this time first")
	cmd.Flags().Var(&to, "to", "stop at this time (default: the end)")
	return cmd
}

func readRecording(path string) (*record.Recording, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	recording, err := record.Read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return recording, nil
}

func printReplay(w io.Writer, r *preview.ReplayResult) {
	fmt.Fprintf(w, "%s: %s, %s, fingerprint %s\n", strings.TrimSpace(r.Name+" recording"),
		figure.Duration(r.Seconds), traffic(r.BytesDown, int64(r.Packets)), r.Fingerprint)
	fmt.Fprintf(w, "events: %s\nobjects at the end: %s\n", counts(r.Events), counts(r.Objects))
}

func traffic(bytes, packets int64) string {
	return figure.Count(bytes, "byte") + " in " + figure.Count(packets, "packet")
}

func counts[N int | int64](byName map[string]N) string {
	if len(byName) == 0 {
		return "none"
	}
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		parts = append(parts, figure.Grouped(byName[name])+" "+name)
	}
	return strings.Join(parts, ", ")
}
