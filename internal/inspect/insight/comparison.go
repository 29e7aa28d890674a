package insight

import (
	"fmt"
	"math"

	"github.com/repwright/repwright/internal/text/figure"
)

// noticeable is the share by which an error or a staleness must move to be worth a mention.
const noticeable = 0.05

// Comparison sums up the difference from the baseline in a phrase: the change in bandwidth, and its price in the
// clients' copies and in quantizing. Of each kind of price it names the one that changed most in proportion.
func (c *Costs) Comparison() string {
	text := c.bandwidthChange()
	moved := c.mostMoved(copyError)
	if moved != nil {
		text += fmt.Sprintf("; %s's error %s to %s", moved.Path, figure.Number(copyError(moved.Before)), figure.Number(copyError(moved.Figures)))
	}
	moved = c.mostMoved(staleness)
	if moved != nil {
		text += fmt.Sprintf("; %s's staleness %s to %s", moved.Path, figure.Duration(staleness(moved.Before)), figure.Duration(staleness(moved.Figures)))
	}
	moved = c.mostMoved(rounding)
	if moved == nil {
		return text
	}
	by := moved.Error.Worst - moved.Before.Error.Worst
	amount := moved.ErrorText(figure.Number(math.Abs(by)))
	if by > 0 {
		return text + "; adds " + amount + " of error to " + moved.Path
	}
	return text + "; takes " + amount + " of error off " + moved.Path
}

// Worse reports whether any error or staleness is noticeably above the baseline's.
func (c *Costs) Worse() bool {
	for _, row := range c.All() {
		for _, of := range []func(Figures) float64{copyError, staleness, rounding} {
			if of(row.Figures)*(1-noticeable) > of(row.Before) {
				return true
			}
		}
	}
	return false
}

func (c *Costs) bandwidthChange() string {
	now, before := c.Down.Kbps, c.Down.Before.Kbps
	switch change := figure.Change(now, before); {
	case change == "same":
		return "costs the same"
	case change == "new":
		return "costs " + figure.Number(now) + " kbit/s more"
	case now < before:
		return "saves " + figure.Percent(1-now/before)
	default:
		return "costs " + figure.Percent(now/before-1) + " more"
	}
}

// These are NaN where there is no sample, so that any comparison with them is false.
func copyError(f Figures) float64 { return sampled(f.Copies.Error.Mean, f.Copies.Error.Samples) }
func staleness(f Figures) float64 {
	return sampled(f.Copies.StaleMS.Mean/1000, f.Copies.StaleMS.Samples)
}
func rounding(f Figures) float64 { return sampled(f.Error.Worst, f.Error.Samples) }

func sampled(amount float64, samples int64) float64 {
	if samples == 0 {
		return math.NaN()
	}
	return amount
}

// mostMoved returns the row whose figure changed most in proportion, or nil if none did noticeably.
func (c *Costs) mostMoved(of func(Figures) float64) (moved *Row) {
	most := noticeable
	for depth, row := range c.All() {
		now, before := of(row.Figures), of(row.Before)
		shift := math.Abs(now-before) / max(now, before)
		if depth > 0 && shift > most*1.01 {
			moved, most = row, shift
		}
	}
	return moved
}
