package cli

import (
	"cmp"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
)

const modulePath = "github.com/repwright/repwright"

// release is set by the linker in packaged builds.
var release string

// version returns Repwright's own version, also inside a team's program that imports it.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && release == "" {
		for _, module := range append([]*debug.Module{&info.Main}, info.Deps...) {
			if module.Path == modulePath && module.Version != "(devel)" {
				return cmp.Or(module.Version, "devel")
			}
		}
	}
	return cmp.Or(release, "devel")
}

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
			}{version(), runtime.Version(), runtime.GOOS + "/" + runtime.GOARCH, app.editor != nil}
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
