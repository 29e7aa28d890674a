package schema

import (
	"github.com/repwright/repwright/internal/design/fingerprint"
	"github.com/repwright/repwright/internal/design/keys"
	"github.com/repwright/repwright/internal/design/keys/limit"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/textfile"
	"github.com/repwright/repwright/internal/text/yamldoc"
	"github.com/repwright/repwright/internal/unit/opaque"
	"github.com/repwright/repwright/schema/internal/declare"
	"github.com/repwright/repwright/schema/internal/read"
	"github.com/repwright/repwright/schema/internal/scenario"
)

var fileStart = model.Pos{Line: 1, Column: 1}

// load takes a file from bytes to a Schema, which is nil if the Reader has an error.
func load(name string, src []byte) (*Schema, *read.Reader) {
	root, r := parseYAML(src)
	if root == nil || !declare.HasFormat(r, root) {
		return nil, r
	}
	top := r.Settings(root, keys.Design)
	design := declare.Design(r, top)
	design.File = name
	scenario.Read(r, design, top.Raw("scenarios"))
	stated := top.Text("fingerprint")
	if r.Failed() {
		return nil, r
	}
	s := &Schema{handle: opaque.Hold(design)}
	s.fingerprint, _ = fingerprint.Of(design, nil)
	if stated != "" && stated != s.Fingerprint() {
		r.WarnAt(read.At(top.Raw("fingerprint")),
			"the fingerprint is stale: this file was edited after it was exported, and its fingerprint is now %s", s.Fingerprint())
	}
	return s, r
}

// parseYAML returns the map at the top of a file, or nil if there is none.
func parseYAML(src []byte) (*yamldoc.Node, *read.Reader) {
	refuse := func(format string, args ...any) (*yamldoc.Node, *read.Reader) {
		r := read.New(nil)
		r.ErrorAt(fileStart, format, args...)
		return nil, r
	}
	if len(src) > limit.FileBytes {
		return refuse("the file is larger than %d MiB, which is the limit", limit.FileBytes>>20)
	}
	text, _, err := textfile.Decode(src)
	if err != nil {
		return refuse("%v", err)
	}
	document, problems := yamldoc.Parse(text)
	r := read.New(document)
	for _, p := range problems {
		r.ErrorAt(model.Pos{Line: p.Line, Column: p.Column}, "%s", p.Message)
	}
	switch {
	case document == nil:
		return nil, r
	case document.Root.IsNull():
		return refuse("the file is empty; a design starts with `format: %d`", keys.Format)
	case document.Root.Kind != yamldoc.Map:
		return refuse("this is not a design: expected a map that starts with `format: %d`, found %s", keys.Format, document.Root.Describe())
	}
	return document.Root, r
}
