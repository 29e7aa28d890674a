package cli

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/repwright/repwright/internal/text/suggest"
	"github.com/repwright/repwright/ui/internal/version"
)

const programName = "repwright"

func rootCommand(app *app) *cobra.Command {
	root := &cobra.Command{
		Use:   programName + " [FILE]",
		Short: "Design replicated game state, and see where every bit goes",
		Long: `Repwright designs replicated game state, runs it through a real replication
engine, and exports a schema for game servers.

With no command it opens the editor, on FILE or on an example. The commands
need no display. Exit status: 0 fine, 1 the design or an expectation fails,
2 wrong usage.`,
		Version:       version.String(),
		Args:          fileOrNothing,
		RunE:          func(cmd *cobra.Command, args []string) error { return app.openEditor(cmd, args) },
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetOut(app.stdout)
	root.SetErr(app.stderr)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		// In `repwright sin --seed 2` the flag is unknown only because the command is.
		words := cmd.Flags().Args()
		if cmd == root && len(words) > 0 && !namesFile(words[0]) {
			return unknownCommand(root, words[0])
		}
		return suggestFlag(cmd, err)
	})
	root.PersistentFlags().BoolVar(&app.json, "json", false, "print one JSON value instead of text")
	root.AddCommand(commands(app)...)
	app.noteStart(root)
	return root
}

// noteStart makes every command record that its work began. Any error before that is one of usage.
func (a *app) noteStart(cmd *cobra.Command) {
	run := cmd.RunE
	if run != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			a.started = true
			return run(cmd, args)
		}
	}
	for _, child := range cmd.Commands() {
		a.noteStart(child)
	}
}

func fileOrNothing(root *cobra.Command, args []string) error {
	switch {
	case len(args) > 0 && !namesFile(args[0]):
		return unknownCommand(root, args[0])
	case len(args) > 1:
		return fmt.Errorf("unexpected argument %q: the editor opens one file, and a command comes first", args[1])
	}
	return nil
}

// namesFile tells a design from a mistyped command.
func namesFile(word string) bool {
	info, err := os.Stat(word)
	return strings.ContainsAny(word, `./\`) || err == nil && !info.IsDir()
}

func unknownCommand(root *cobra.Command, word string) error {
	var known []string
	for _, cmd := range root.Commands() {
		if !cmd.Hidden {
			known = append(known, cmd.Name())
		}
	}
	return fmt.Errorf("unknown command %q%s", word, suggest.Hint(word, known))
}

func (a *app) openEditor(cmd *cobra.Command, args []string) error {
	const instead = "the commands work without one: see 'repwright --help'"
	switch {
	case a.json:
		return usagef("--json needs a command")
	case a.editor == nil:
		return usagef("this build has no editor window (`make build` makes one that has); the commands work without it")
	}
	var file string
	if len(args) > 0 {
		file = args[0]
		if _, err := os.Stat(file); err != nil {
			return fmt.Errorf("cannot open %s: %w", file, errors.Unwrap(err))
		}
	}
	if !hasDisplay() {
		return errors.New("the editor needs a display, and neither DISPLAY nor WAYLAND_DISPLAY is set; " + instead)
	}
	return a.editor(cmd.Context(), file, a.extensions)
}

func hasDisplay() bool {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return true
	}
	return os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != ""
}
