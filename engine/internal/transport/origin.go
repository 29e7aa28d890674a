package transport

import (
	"cmp"
	"log/slog"
	"sync"
)

// An OriginWarning logs the first page that a listener refuses for its origin. A browser hides that reason from
// the page, so the server's log is the only place to find it. The zero value is ready to use.
type OriginWarning struct{ once sync.Once }

// Log warns the logger, or slog's default. Only its first call does so, so that no peer can fill the log.
func (w *OriginWarning) Log(logger *slog.Logger, origin string, allowed []string) {
	w.once.Do(func() {
		const longestOrigin = 256
		cmp.Or(logger, slog.Default()).Warn(
			"refused a page, because its host and port match nothing in Options.Origins; later ones are not logged",
			"origin", origin[:min(len(origin), longestOrigin)], "origins", allowed)
	})
}
