// Package tracepath keeps a design's trace files within reach when the design is written to another folder.
package tracepath

import (
	"path/filepath"

	"github.com/repwright/repwright/internal/text/yamldoc"
	"github.com/repwright/repwright/internal/text/yamledit"
)

// Move rewrites each relative path of a trace or a capture, so that it names from the folder to what it named from the folder from.
func Move(file *yamledit.File, from, to string) error {
	from, to = realPath(from), realPath(to)
	if from == to {
		return nil
	}
	var replacements []yamledit.Replacement
	for _, scenario := range file.Get(yamledit.Path{"scenarios"}).Entries() {
		inputs := []*yamldoc.Node{scenario.Value.Get("capture")}
		for _, object := range scenario.Value.Get("objects").Elements() {
			inputs = append(inputs, object.Get("trace"))
		}
		for _, n := range inputs {
			if n.Entries() != nil {
				n = n.Get("file")
			}
			if n.IsNull() || n.Kind != yamldoc.Scalar || filepath.IsAbs(n.Value) {
				continue
			}
			path := filepath.Join(from, filepath.FromSlash(n.Value))
			if relative, err := filepath.Rel(to, path); err == nil { // there is none across drives
				path = relative
			}
			replacements = append(replacements, yamledit.Whole(n, filepath.ToSlash(path)))
		}
	}
	return file.Rewrite(replacements)
}

func realPath(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}
