// Package designs holds the designs that come with Repwright: whole games to learn from, and templates to
// start from.
package designs

import (
	_ "embed" // for the designs' text
)

// Design is a design file and what to say about it in a menu.
type Design struct {
	Name        string // a file name without its extension
	Title       string
	Description string // one sentence
	Source      string // the YAML
}

var (
	//go:embed arena.yaml
	arena string
	//go:embed open-world.yaml
	openWorld string
	//go:embed racing.yaml
	racing string
	//go:embed strategy.yaml
	strategy string

	//go:embed templates/empty.yaml
	empty string
	//go:embed templates/minimal.yaml
	minimal string
	//go:embed templates/players.yaml
	players string
)

// Examples returns the whole games. The first is the quickest to run, and the one to meet first.
func Examples() []Design {
	return []Design{
		{"arena", "Arena shooter", "Two teams, walls that hide players, weapons, pickups and calls both ways.", arena},
		{"open-world", "Open world", "100 players on a 2 km island, with vehicles, wildlife and loot under a tight budget.", openWorld},
		{"racing", "Racing", "12 cars at 60 Hz: prediction, quaternions, and update rates that fall with distance.", racing},
		{"strategy", "Strategy with fog of war", "Armies that each player sees only as far as its own units do.", strategy},
	}
}

// Templates returns the starting points for a new design, smallest first.
func Templates() []Design {
	return []Design{
		{"empty", "Empty", "Nothing but a name and a tick rate.", empty},
		{"minimal", "One class", "A single moving object, with no scenario yet.", minimal},
		{"players", "Players", "Owned characters, a private field, a call, and a scenario with a lossy link.", players},
	}
}
