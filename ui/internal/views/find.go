package views

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/repwright/repwright/internal/unit"
)

// Running reports whether there is a run to move in.
func (v *Views) Running() bool { return v.running() }

// GoTo pauses at a moment as a user writes it: a tick, or a time such as 1m30s.
func (v *Views) GoTo(moment string) error {
	number, err := strconv.ParseInt(moment, 10, 64)
	tick := unit.Tick(number)
	if err != nil {
		elapsed, err := time.ParseDuration(strings.ReplaceAll(moment, " ", ""))
		if err != nil {
			return errors.New("give a tick such as 450, or a time such as 15s")
		}
		tick = unit.Tick(math.Round(elapsed.Seconds() * float64(v.now.Design.TickRate)))
	}
	if tick < 0 || tick > v.now.Ticks {
		return fmt.Errorf("the run has the ticks from 0 to %d", v.now.Ticks)
	}
	v.goTo(tick)
	return nil
}
