package views

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/repwright/repwright/internal/insight"
	"github.com/repwright/repwright/internal/unit"
)

// frameLogVariable names the environment variable that turns the frame log on. Its value is the time between lines,
// such as 10s.
const frameLogVariable = "REPWRIGHT_FRAME_LOG"

// frameLog reports how smoothly the real window shows the map, which no test driver can tell.
type frameLog struct {
	out   io.Writer
	every time.Duration // 0 when it is off

	since  time.Time
	last   unit.Tick
	frames int
	ticks  unit.Tick
}

func newFrameLog() frameLog {
	every, _ := time.ParseDuration(os.Getenv(frameLogVariable))
	return frameLog{out: os.Stderr, every: every}
}

// drawn counts a frame, unless it shows the same tick as the one before.
func (l *frameLog) drawn(w *insight.World, now time.Time) {
	if l.every <= 0 || w.Tick == l.last {
		return
	}
	if w.Tick < l.last {
		l.last = -1 // the scenario started over
	}
	l.frames, l.ticks, l.last = l.frames+1, l.ticks+w.Tick-l.last, w.Tick
	if elapsed := now.Sub(l.since); elapsed >= l.every {
		if !l.since.IsZero() {
			fmt.Fprintf(l.out, "map: %.1f frames/s, %.2f x real time%s\n",
				float64(l.frames)/elapsed.Seconds(), insight.Seconds(w.Design, l.ticks)/elapsed.Seconds(), resident())
		}
		l.since, l.frames, l.ticks = now, 0, 0
	}
}

// resident returns a clause on the process's memory, the graphics driver's included, where the system tells it.
func resident() string {
	status, _ := os.ReadFile("/proc/self/status")
	_, rest, _ := strings.Cut(string(status), "VmRSS:")
	var kilobytes int
	if _, err := fmt.Sscan(rest, &kilobytes); err != nil {
		return ""
	}
	return fmt.Sprintf(", %d MB resident", kilobytes/1024)
}
