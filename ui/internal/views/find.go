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

// Finding is an object or a client of the run, which Show selects.
type Finding struct {
	Name, Detail string
	Show         func()
}

// Findings returns the run's clients, and each life of each of its objects.
func (v *Views) Findings() (found []Finding) {
	names := v.controls.Names()
	for _, client := range names.Clients {
		found = append(found, Finding{client, "Client of this run", func() { v.selectClient(client) }})
	}
	for _, o := range names.Objects {
		detail := fmt.Sprintf("Object #%d of this run: %s, from tick %d", o.ID, o.Class, o.From)
		if o.To >= 0 {
			detail += fmt.Sprint(" to ", o.To)
		}
		found = append(found, Finding{o.Name, detail, func() {
			v.selectObject(o.Name)
			if v.now.Tick < o.From || o.To >= 0 && v.now.Tick >= o.To {
				v.goTo(o.From)
			}
		}})
	}
	return found
}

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
