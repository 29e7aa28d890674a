package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/repwright/repwright/schema"
)

func checkCommand(app *app) *cobra.Command {
	var strict bool
	cmd := &cobra.Command{
		Use:   "check FILE...",
		Short: "Validate and lint designs",
		Long: "Check reports every error in each design, and warns of what is allowed but probably not meant.\n" +
			"Only errors fail it, unless --strict is given.",
		Example: "  repwright check arena.yaml\n  repwright check --strict designs/*.yaml",
		Args:    needs("FILE..."),
		RunE:    func(_ *cobra.Command, paths []string) error { return app.check(paths, strict) },
	}
	cmd.Flags().BoolVar(&strict, "strict", false, "fail on warnings too")
	return cmd
}

// checkedFile is an item of `files` under --json.
type checkedFile struct {
	File        string `json:"file"`
	Fingerprint string `json:"fingerprint,omitempty"` // of a design that loads
	Errors      int    `json:"errors"`
	Warnings    int    `json:"warnings"`
}

func (a *app) check(paths []string, strict bool) error {
	var all schema.Problems
	var files []checkedFile
	for _, path := range paths {
		s, problems := schema.CheckFile(path)
		a.printProblems(problems)
		file := checkedFile{File: path, Errors: len(problems.Errors())}
		file.Warnings = len(problems) - file.Errors
		if s != nil {
			file.Fingerprint = s.Fingerprint()
		}
		all, files = append(all, problems...), append(files, file)
	}
	ok := len(all) == 0 || !strict && len(all.Errors()) == 0
	err := a.result(struct {
		OK       bool            `json:"ok"`
		Files    []checkedFile   `json:"files"`
		Problems schema.Problems `json:"problems"`
	}{ok, files, jsonProblems(all)}, func(w io.Writer) {
		for _, file := range files {
			fmt.Fprintf(w, "%s: %s\n", file.File, file.verdict())
		}
	})
	if err == nil && !ok {
		return errReported
	}
	return err
}

func (f checkedFile) verdict() string {
	verdict := "ok, fingerprint " + f.Fingerprint
	if f.Errors > 0 {
		verdict = countOf(f.Errors, "error")
	}
	if f.Warnings > 0 {
		verdict += ", " + countOf(f.Warnings, "warning")
	}
	return verdict
}

func countOf(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
