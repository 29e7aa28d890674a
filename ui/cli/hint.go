package cli

import (
	"bytes"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/repwright/repwright/internal/inspect/capturefile"
	"github.com/repwright/repwright/internal/text/textfile"
)

// recordingMagic begins every recording.
const recordingMagic = "REPWREC\n"

// printFileHints names the right command for each capture or recording that a failed command was given in the
// wrong place. Both are called replays in other engines, so they are easily mixed up.
func (a *app) printFileHints(cmd *cobra.Command) {
	recordingHint := func(path string) {
		if startsWith(path, recordingMagic) {
			fmt.Fprintf(a.stderr, "%s is a recording of one client. To play it, run '%s replay %[1]s'.\n", path, programName)
		}
	}
	for _, path := range cmd.Flags().Args() {
		if startsWith(path, capturefile.Magic) {
			fmt.Fprintf(a.stderr, "%s is a capture of a server. To play it, run '%s sim DESIGN --play %[1]s'.\n", path, programName)
		}
		if cmd.Name() != "replay" {
			recordingHint(path)
		}
	}
	play := cmd.Flags().Lookup("play")
	if play != nil {
		recordingHint(play.Value.String())
	}
}

// startsWith reads only regular files, because opening a pipe again could wait for ever.
func startsWith(path, magic string) bool {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	start, _ := textfile.ReadAtMost(path, 16) // a file that cannot be read gets no hint
	return bytes.HasPrefix(start, []byte(magic))
}
