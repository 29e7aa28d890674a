package keys

import (
	"fmt"
	"time"
)

// LinkPreset is a name for a link's latency, jitter and loss. A design holds the figures, not the name.
type LinkPreset struct {
	Name            string
	Latency, Jitter time.Duration // one way
	LossPercent     float64
}

// The usual links. Their figures are round starting points, not measurements.
var (
	Broadband = LinkPreset{"broadband", 15 * time.Millisecond, 2 * time.Millisecond, 0.1}
	WiFi      = LinkPreset{"wi-fi", 25 * time.Millisecond, 10 * time.Millisecond, 1}
	Mobile    = LinkPreset{"mobile", 50 * time.Millisecond, 20 * time.Millisecond, 2}

	// LinkPresets lists every preset, from the best.
	LinkPresets = []LinkPreset{
		{"perfect", 0, 0, 0},
		Broadband, WiFi, Mobile,
		{"overseas", 90 * time.Millisecond, 5 * time.Millisecond, 0.5},
		{"congested", 150 * time.Millisecond, 50 * time.Millisecond, 10},
	}
)

// Figures returns the preset's keys of Link, each with its value as a design writes it.
func (p LinkPreset) Figures() [][2]string {
	return [][2]string{
		{"latency", fmt.Sprint(p.Latency.Milliseconds(), "ms")},
		{"jitter", fmt.Sprint(p.Jitter.Milliseconds(), "ms")},
		{"loss", fmt.Sprint(p.LossPercent, "%")},
	}
}
