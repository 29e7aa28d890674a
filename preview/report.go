package preview

import (
	"context"
	"io"

	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/preview/internal/session"
	"github.com/repwright/repwright/schema"
)

// WriteReport runs a scenario and writes one HTML page of its tables and charts, which needs no other file and
// no script.
func WriteReport(ctx context.Context, w io.Writer, s *schema.Schema, o loopback.Options) error {
	return session.Recipe{Schema: s, Options: o}.WriteReport(ctx, w)
}
