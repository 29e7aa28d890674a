package schema_test

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/repwright/repwright/internal/design/canon"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/yamldoc"
	"github.com/repwright/repwright/schema/internal/editorschema"
)

const jsonSchemaFile = "design.schema.json"

// asJSON returns a node as a YAML editor sees it.
func asJSON(n *yamldoc.Node) any {
	switch {
	case n.IsNull():
		return nil
	case n.Kind == yamldoc.Map:
		entries := map[string]any{}
		for _, entry := range n.Entries() {
			entries[entry.Key.Value] = asJSON(entry.Value)
		}
		return entries
	case n.Kind == yamldoc.List:
		var items []any
		for _, item := range n.Elements() {
			items = append(items, asJSON(item))
		}
		return items
	case n.IsPlain() && (n.Value == "true" || n.Value == "false"):
		return n.Value == "true"
	}
	if number, err := strconv.ParseFloat(n.Value, 64); err == nil && n.IsPlain() {
		return number
	}
	return n.Value
}

func validator(t *testing.T) func(text string) error {
	compiled, err := jsonschema.NewCompiler().Compile(jsonSchemaFile)
	if err != nil {
		t.Fatal(err)
	}
	return func(text string) error {
		document, problems := yamldoc.Parse(text)
		if len(problems) > 0 {
			t.Fatal(problems)
		}
		return compiled.Validate(asJSON(document.Root))
	}
}

func TestTheJSONSchemaAcceptsEveryExampleAndItsExport(t *testing.T) {
	validate, paths := validator(t), []string{"testdata/everything.yaml"}
	err := filepath.WalkDir("../examples", func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".yaml") {
			paths = append(paths, path)
		}
		return err
	})
	if err != nil || len(paths) < 2 {
		t.Fatalf("found %v: %v", paths, err)
	}
	for _, path := range paths {
		src, _ := os.ReadFile(path)
		for _, text := range [][]byte{src, canon.YAML(model.Of(parse(t, string(src))))} {
			if err := validate(string(text)); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
	}
}

func TestTheJSONSchemaRefusesSlips(t *testing.T) {
	validate := validator(t)
	for _, text := range []string{
		"tickrate: 30", field("a: {type: int, rang: [0, 1]}"), field("a: {range: [0, 1]}"), field("a: {type: int, if: a}"),
		"classes: {A: {role: server}}", scenario("duration: 5"),
	} {
		if validate("format: 1\n"+text) == nil {
			t.Errorf("accepted %s", text)
		}
	}
}

func TestTheJSONSchemaIsUpToDate(t *testing.T) {
	stored, err := os.ReadFile(jsonSchemaFile)
	if err != nil {
		t.Fatal(err)
	}
	generated, err := editorschema.JSON()
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(stored, generated) {
		t.Errorf("%s differs from the table of keys: run `go generate ./schema`", jsonSchemaFile)
	}
}
