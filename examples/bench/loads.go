package main

import (
	"fmt"
	"strings"

	"github.com/repwright/repwright/engine"
)

// load is a flat world of units, some of them walking, with a client riding each of the first walkers.
type load struct {
	name            string
	clients         int
	walkers, idlers int
	side            float64        // of the square that they are scattered over
	within          float64        // 0 lets every client see everything
	distant         int            // more idlers, out of everyone's range
	rules           bool           // conditions and a prioritizer
	accuracy        bool           // positions and yaws are right to 2 cm or a milliradian
	budget          engine.BitRate // 0 leaves the default
	peers           []string       // the loads of peer/colyseus.mjs to set beside it
	seconds         int
}

var loads = []load{
	{name: "room", clients: 16, walkers: 200, idlers: 800, side: 2000, peers: []string{"room", "room-shared"}},
	{name: "world", clients: 100, walkers: 2000, idlers: 8000, side: 2000, within: 150, peers: []string{"world"}},
	{name: "world+accuracy", clients: 100, walkers: 2000, idlers: 8000, side: 2000, within: 150, accuracy: true},
	{name: "world+idle", clients: 100, walkers: 2000, idlers: 8000, side: 2000, within: 150, distant: 40_000},
	{name: "world*10", clients: 1000, walkers: 20_000, idlers: 80_000, side: 6325, within: 150},
	{name: "county", clients: 100, walkers: 5000, idlers: 45_000, side: 4472, within: 150, rules: true, budget: 24_000},
	{name: "city", clients: 100, walkers: 5000, idlers: 45_000, side: 2000, within: 150, rules: true, budget: 80_000},
}

func loadNames() (names []string) {
	for _, l := range loads {
		names = append(names, l.name)
	}
	return names
}

const (
	tickRate  = 30
	walkSpeed = 5  // a second
	turnRate  = 90 // degrees a second
)

// design returns the load as a design file.
func (l load) design() []byte {
	var b strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&b, format+"\n", args...) }
	lineIf := func(wanted bool, format string, args ...any) {
		if wanted {
			line(format, args...)
		}
	}
	line("format: 1")
	line("tick_rate: %d", tickRate)
	lineIf(l.rules, "client: {team: {type: int, range: [0, 3]}}")
	lineIf(l.rules, "prioritizers: {near: {kind: sphere, inner: 20, outer: 150, owner_boost: 4}}")
	line("classes:")
	line("  Unit:")
	line("    facing: yaw")
	lineIf(l.within > 0, "    relevance: {within: %v}", l.within)
	lineIf(l.rules, "    prioritizer: near")
	line("    fields:")
	line("      position: {type: vec3, range: [[-%[1]v, %[1]v], [-%[1]v, %[1]v], [0, 40]], precision: 0.01, predict: linear%[2]s}",
		l.reach(), l.accuracyKey(0.02, 0.001))
	line("      yaw: {type: angle, bits: 16%s}", l.accuracyKey(1.15, 0.057))
	lineIf(!l.rules, "      health: {type: int, range: [0, 100], default: 100}")
	lineIf(l.rules, "      health: {type: int, range: [0, 100], default: 100, when: team == client.team || net.owner}")
	lineIf(l.rules, "      team: {type: int, range: [0, 3]}")
	lineIf(l.rules, "      ammo: {type: int, range: [0, 255], when: owner_only}")
	line("scenarios:")
	line("  load:")
	line("    duration: %ds", l.seconds)
	line("    area: [%[1]v, %[1]v]", l.side)
	line("    clients:")
	line("      - name: player")
	line("        count: %d", l.clients)
	line("        view: walker")
	line("        link: {latency: 50ms, jitter: 10ms}")
	lineIf(l.budget > 0, "        budget: %dkbit", l.budget/1000)
	line("    objects:")
	line("      - name: walker")
	line("        class: Unit")
	line("        count: %d", l.walkers)
	lineIf(l.rules, `        set: {team: "=index %% 4"}`)
	line("        move: {kind: wander, speed: %d, turn: %d}", walkSpeed, turnRate)
	line("        drive:")
	line(`          position: "vec3(position.x, position.y, 20 + 10 * sin(position.x / 100) * cos(position.y / 100))"`)
	line(`          health: "chance(0.01) ? rand(1, 100) : health"`)
	line("      - {name: idler, class: Unit, count: %d}", l.idlers)
	lineIf(l.distant > 0, `      - {name: hermit, class: Unit, count: %d, set: {position: "=vec3(rand(%v, %v), rand(-%[3]v, %[3]v), 0)"}}`,
		l.distant, l.side/2+2*l.within, l.reach())
	return []byte(b.String())
}

// accuracyKey returns one more key for a field, or nothing if the load sends exactly.
func (l load) accuracyKey(within, perDistance float64) string {
	if !l.accuracy {
		return ""
	}
	return fmt.Sprintf(", accuracy: {within: %v, per_distance: %v}", within, perDistance)
}

// reach is how far from the origin a unit may be.
func (l load) reach() float64 {
	if l.distant > 0 {
		return 2 * l.side
	}
	return l.side / 2
}
