package cli

import (
	"fmt"
	"io"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/repwright/repwright/ui/internal/version"
)

func versionCommand(app *app) *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version, and whether this build has the editor",
		Args:  needs(),
		RunE: func(*cobra.Command, []string) error {
			build := struct {
				Version  string `json:"version"`
				Go       string `json:"go"`
				Platform string `json:"platform"`
				Editor   bool   `json:"editor"`
			}{version.String(), runtime.Version(), runtime.GOOS + "/" + runtime.GOARCH, app.editor != nil}
			return app.result(build, func(w io.Writer) {
				kind := "commands only"
				if build.Editor {
					kind = "with the editor"
				}
				fmt.Fprintf(w, "%s %s (%s, %s, %s)\n", programName, build.Version, build.Go, build.Platform, kind)
			})
		},
	}
}
