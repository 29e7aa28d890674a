package cli

import (
	"cmp"
	"fmt"
	"go/token"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/repwright/repwright/export"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/textfile"
	"github.com/repwright/repwright/schema"
)

type exportFlags struct {
	output, format string
	goPackage      string
	custom         map[string]string
	csharp         export.CSharpOptions
}

// exportFormat is a value of --as.
type exportFormat struct {
	name  string
	write func(*schema.Schema, exportFlags) ([]byte, error)
}

// exportFormats lists what `export` can write. A format is implied by a file name that ends in its name.
var exportFormats = []exportFormat{
	{"yaml", func(s *schema.Schema, _ exportFlags) ([]byte, error) { return export.YAML(s), nil }},
	{"go", exportGo},
	{"ts", func(s *schema.Schema, _ exportFlags) ([]byte, error) { return export.TypeScript(s) }},
	{"cs", func(s *schema.Schema, flags exportFlags) ([]byte, error) { return export.CSharp(s, flags.csharp) }},
}

func exportGo(s *schema.Schema, flags exportFlags) ([]byte, error) {
	name := cmp.Or(flags.goPackage, os.Getenv("GOPACKAGE"))
	if name == "" {
		return nil, usagef("Go code needs --package")
	} else if !token.IsIdentifier(name) {
		return nil, usagef("--package: %q is not a name for a Go package", name)
	}
	return export.Go(s, export.GoOptions{Package: name, Custom: flags.custom})
}

func exportCommand(app *app) *cobra.Command {
	var flags exportFlags
	cmd := &cobra.Command{
		Use:   "export FILE -o OUT",
		Short: "Write a design's schema for servers, or typed code",
		Long: "Export writes the schema alone: canonical, with its defaults spelled out and its scenarios gone.\n" +
			"Without -o it writes to standard output.",
		Example: "  repwright export arena.yaml -o arena.schema.yaml\n" +
			"  repwright export arena.yaml --as go --package game -o schema.go\n" +
			"  repwright export arena.yaml --as ts -o schema.ts\n" +
			"  repwright export arena.yaml --as cs -o Arena.cs",
		Args: needs("FILE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if !cmd.Flags().Changed("as") {
				flags.format = app.impliedFormat(flags.output)
			}
			return app.export(args[0], flags)
		},
	}
	var names []string
	for _, format := range exportFormats {
		names = append(names, format.name)
	}
	choiceFlag(cmd, &flags.format, "as", "what to write; by default, what OUT's extension says", names...)
	cmd.Flags().StringVarP(&flags.output, "output", "o", "", "the file to write")
	cmd.Flags().StringVar(&flags.goPackage, "package", "", "the package of Go code; under go generate, by default the current one")
	cmd.Flags().StringToStringVar(&flags.custom, "custom", nil, "the Go type of a custom serializer, as `NAME=example.com/pkg.Type`")
	cmd.Flags().StringVar(&flags.csharp.Namespace, "namespace", "", "the namespace of C# code; by default, from the design's name")
	cmd.Flags().BoolVar(&flags.csharp.OmitRuntime, "no-runtime", false, "leave the C# runtime out, for a second schema in one assembly")
	return cmd
}

func findFormat(name string) int {
	return slices.IndexFunc(exportFormats, func(f exportFormat) bool { return f.name == name })
}

// impliedFormat returns the format that a file's name asks for, or else YAML.
func (a *app) impliedFormat(output string) string {
	extension := strings.ToLower(strings.TrimPrefix(filepath.Ext(output), "."))
	if findFormat(extension) >= 0 {
		return extension
	}
	if extension != "" && extension != "yml" {
		a.warnf("there is no .%s format, so this is YAML; --as yaml says that it is meant", extension)
	}
	return "yaml"
}

func (a *app) export(path string, flags exportFlags) error {
	format := exportFormats[findFormat(flags.format)]
	if flags.goPackage != "" && format.name != "go" {
		return usagef("--package is for --as go")
	}
	if flags.csharp != (export.CSharpOptions{}) && format.name != "cs" {
		return usagef("--namespace and --no-runtime are for --as cs")
	}
	if flags.output == "-" {
		flags.output = ""
	}
	s, err := a.load(path, flags.output)
	if err != nil {
		return err
	}
	text, err := format.write(s, flags)
	if err != nil {
		return err
	}
	answer := struct {
		Fingerprint string `json:"fingerprint"`
		Format      string `json:"format"`
		Output      string `json:"output,omitempty"`
		Text        string `json:"text,omitempty"` // without -o
	}{Fingerprint: s.Fingerprint(), Format: format.name, Output: flags.output}
	if flags.output == "" {
		answer.Text = string(text)
		if a.json {
			return a.printJSON(answer)
		}
		_, err := io.WriteString(a.stdout, answer.Text) // a file's bytes, so not through result
		return err
	}
	if err := refuseToReplaceDesign(path, flags.output); err != nil {
		return err
	}
	if err := textfile.WriteAtomic(flags.output, text); err != nil {
		return err
	}
	return a.result(answer, func(w io.Writer) { fmt.Fprintf(w, "wrote %s, fingerprint %s\n", flags.output, s.Fingerprint()) })
}

// refuseToReplaceDesign keeps a slip on the command line from destroying what no export can bring back: the
// input itself under any name, or another design's scenarios.
func refuseToReplaceDesign(input, output string) error {
	in, _ := os.Stat(input)
	out, _ := os.Stat(output)
	if out == nil || !out.Mode().IsRegular() {
		return nil
	}
	if in != nil && os.SameFile(in, out) {
		return usagef("%s is the design itself, and exporting over it would lose its comments and scenarios", output)
	}
	other, _ := schema.Load(output)
	if other != nil && len(model.Of(other).Scenarios) > 0 {
		return usagef("%s is a design with scenarios, which exporting over it would lose; remove it first if that is meant", output)
	}
	return nil
}
