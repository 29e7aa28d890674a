package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/repwright/repwright/preview"
)

// addPlay adds the flags that put a capture in the scenario's place.
func (f *scenarioFlags) addPlay(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.play, "play", "", "play this capture `file` in place of the scenario's clients, objects and events")
	cmd.Flags().Var(&f.from, "from", "start this far into the capture")
	cmd.Flags().Var(&f.length, "for", "play only this much of the capture")
}

// printPlayback says how a capture was played. p is nil if none was.
func printPlayback(w io.Writer, p *preview.Playback) {
	if p == nil {
		return
	}
	fmt.Fprintln(w, p.Summary)
	for _, unmatched := range p.Unmatched {
		fmt.Fprintf(w, "  no match: %s\n", unmatched)
	}
}
