package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/repwright/repwright/export"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/schema"
)

func diffCommand(app *app) *cobra.Command {
	var strict bool
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Show what changed, and whether old clients and old saves still work",
		Long: "Diff compares two designs or exported schemas, leaving scenarios, comments and spelling aside.\n" +
			"It marks with ! each change that keeps builds of the two from talking.\n" +
			"Where the designs have a version, it lists what clients of the old one will not see.",
		Example: "  repwright diff shipped.schema.yaml arena.yaml\n  repwright diff --strict shipped.schema.yaml arena.yaml",
		Args:    needs("OLD", "NEW"),
		RunE:    func(_ *cobra.Command, args []string) error { return app.diff(args[0], args[1], strict) },
	}
	cmd.Flags().BoolVar(&strict, "strict", false, "fail if the two cannot talk, or if old saves would lose anything")
	return cmd
}

func (a *app) diff(oldPath, newPath string, strict bool) error {
	before, oldProblems := schema.CheckFile(oldPath)
	after, newProblems := schema.CheckFile(newPath)
	if before == nil || after == nil {
		return append(oldProblems, newProblems...).Errors()
	}
	d := export.Diff(before, after)
	err := a.result(struct {
		export.Difference
		SavesIntact bool   `json:"saves_intact"`
		Old         string `json:"old_fingerprint"`
		New         string `json:"new_fingerprint"`
	}{d, len(d.SaveLosses) == 0, before.Fingerprint(), after.Fingerprint()}, func(w io.Writer) {
		printChanges(w, d.Changes)
		fmt.Fprintln(w, d.Verdict)
		printLosses(w, "Old clients lose some of what the server sends:", d.ClientLosses)
		printLosses(w, "The server loses some of what old clients call:", d.CallLosses)
		printSaveLosses(w, d.SaveLosses)
	})
	version := model.Of(after).Version
	if version > 0 && version == model.Of(before).Version && before.Fingerprint() != after.Fingerprint() {
		a.warnf("the fingerprint changed, but `version` is still %d: raise it, or no `oldest_version` can tell the two releases apart", version)
	}
	if err == nil && strict && (!d.Compatible || len(d.SaveLosses) > 0) {
		return errReported
	}
	return err
}

func printChanges(w io.Writer, changes []export.Change) {
	if len(changes) == 0 {
		fmt.Fprintln(w, "No changes.")
	}
	for _, change := range changes {
		mark := " "
		if change.Breaking {
			mark = "!"
		}
		fmt.Fprintln(w, mark, change.Text)
	}
	fmt.Fprintln(w)
}

func printSaveLosses(w io.Writer, losses []string) {
	if len(losses) == 0 {
		fmt.Fprintln(w, "Old save archives load with nothing lost.")
	}
	printLosses(w, "Old save archives still open, but lose:", losses)
}

// printLosses prints a list under a heading, unless it is empty.
func printLosses(w io.Writer, heading string, losses []string) {
	if len(losses) > 0 {
		fmt.Fprintln(w, heading)
	}
	for _, loss := range losses {
		fmt.Fprintln(w, " ", loss)
	}
}
