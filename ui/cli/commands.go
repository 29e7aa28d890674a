package cli

import "github.com/spf13/cobra"

// commands lists every command. Each has a file of its own.
func commands(app *app) []*cobra.Command {
	return []*cobra.Command{
		costCommand(app),
		encodeCommand(app),
		checkCommand(app),
		exportCommand(app),
		versionCommand(app),
	}
}
