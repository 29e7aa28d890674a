package preview

import (
	"context"
	"io"

	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/preview/internal/session"
	"github.com/repwright/repwright/schema"
)

// ReportOptions configures WriteReport.
type ReportOptions struct {
	loopback.Options
	// Progress, if set, is called as the scenario plays.
	Progress func(done, total int)
}

// WriteReport runs a scenario and writes one HTML page of its tables and charts, which needs no other file and
// no script.
func WriteReport(ctx context.Context, w io.Writer, s *schema.Schema, o ReportOptions) error {
	return session.Recipe{Schema: s, Options: o.Options}.WriteReport(ctx, w, o.Progress)
}
