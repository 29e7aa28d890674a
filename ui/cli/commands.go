package cli

import "github.com/spf13/cobra"

// commands lists every command. Each has a file of its own.
func commands(app *app) []*cobra.Command {
	return []*cobra.Command{
		costCommand(app),
		encodeCommand(app),
		tuneCommand(app),
		sweepCommand(app),
		importCommand(app),
		checkCommand(app),
		simCommand(app),
		whyCommand(app),
		replayCommand(app),
		serveCommand(app),
		connectCommand(app),
		attachCommand(app),
		exportCommand(app),
		diffCommand(app),
		versionCommand(app),
	}
}
