package lint

import (
	"errors"
	"io/fs"
	"os"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/schema/internal/read"
)

// TraceFiles warns of traces and captures that are not on the disk. It is only a warning, since a server needs none.
func TraceFiles(r *read.Reader, d *model.Design) {
	for _, trace := range d.Traces() {
		path := d.TracePath(trace)
		if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
			r.WarnAt(trace.Pos, "the trace %s does not exist", path)
		}
	}
	for _, s := range d.Scenarios {
		if s.Capture == nil {
			continue
		}
		if _, err := os.Stat(d.CapturePath(s.Capture)); errors.Is(err, fs.ErrNotExist) {
			r.WarnAt(s.Capture.Pos, "the capture %s does not exist", d.CapturePath(s.Capture))
		}
	}
}
