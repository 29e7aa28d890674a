package lint

import (
	"errors"
	"io/fs"
	"os"

	"github.com/repwright/repwright/internal/model"
	"github.com/repwright/repwright/schema/internal/read"
)

// TraceFiles warns of traces that are not on the disk. It is only a warning, since a server needs none.
func TraceFiles(r *read.Reader, d *model.Design) {
	for _, scenario := range d.Scenarios {
		for _, group := range scenario.Objects {
			if group.Trace == nil {
				continue
			}
			path := d.TracePath(group.Trace)
			if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
				r.WarnAt(group.Trace.Pos, "the trace %s does not exist", path)
			}
		}
	}
}
