package lint

import (
	"errors"
	"io/fs"
	"os"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/schema/internal/read"
)

// TraceFiles warns of traces, captures and shipped schemas that are not on the disk. It is only a warning, since a
// server needs none.
func TraceFiles(r *read.Reader, d *model.Design) {
	need := func(at model.Pos, what, path string) {
		_, err := os.Stat(path)
		if errors.Is(err, fs.ErrNotExist) {
			r.WarnAt(at, "the %s %s does not exist", what, path)
		}
	}
	for _, trace := range d.Traces() {
		need(trace.Pos, "trace", d.TracePath(trace))
	}
	for _, s := range d.Scenarios {
		if s.Capture != nil {
			need(s.Capture.Pos, "capture", d.CapturePath(s.Capture))
		}
		for _, group := range s.Clients {
			if group.Schema != "" {
				need(group.SchemaPos, "schema", d.SchemaPath(group))
			}
		}
	}
}
