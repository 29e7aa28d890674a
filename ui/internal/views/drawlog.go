package views

import (
	"fmt"
	"io"
	"os"

	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/unit"
)

// drawLogVariable names the environment variable that turns the draw log on.
const drawLogVariable = "REPWRIGHT_DRAW_LOG"

// drawLog writes a line whenever the window draws something new, so that benchmarks can time the real program from
// outside. A nil one writes nothing.
type drawLog struct {
	out     io.Writer
	tick    unit.Tick
	survey  *insight.Survey
	designs int
}

func newDrawLog() *drawLog {
	if os.Getenv(drawLogVariable) == "" {
		return nil
	}
	return &drawLog{out: os.Stdout, tick: -1}
}

// world logs a frame of the map, unless it shows the same tick as the one before.
func (l *drawLog) world(w *insight.World, ticks unit.Tick) {
	if l != nil && w.Tick != l.tick {
		l.tick = w.Tick
		fmt.Fprintf(l.out, "map: tick %d of %d at %d\n", w.Tick, ticks, w.Design.TickRate)
	}
}

// figures logs new measurements, with the number of designs that have had any.
func (l *drawLog) figures(s *insight.Survey) {
	if l == nil || s == l.survey {
		return
	}
	if l.survey == nil || l.survey.Design != s.Design {
		l.designs++
	}
	l.survey = s
	fmt.Fprintf(l.out, "figures: design %d finished %t\n", l.designs, s.Finished)
}
