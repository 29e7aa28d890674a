// Package shot is a custom serializer written by hand. It does what the Shot struct of shot.yaml declares, bit
// for bit, to show the two ways side by side.
package shot

import (
	"math"

	"github.com/repwright/repwright/engine"
)

// Shot is the game's own type.
type Shot struct {
	Start    engine.Vec3
	Hit      bool
	Impact   engine.Vec3 // zero for a miss
	Distance float64     // from Start to Impact; never sent
}

// Serializer goes in the options of the server, of its clients, and of the tools.
var Serializer = engine.NewSerializer("shot", 1, setUp)

func setUp(s *engine.Setup) (engine.Steps[Shot, Shot], error) {
	// The positions go through the built-in serializer, with the range and precision that the schema gives them.
	start := engine.Forward[engine.Vec3](s, "start")
	impact := engine.Forward[engine.Vec3](s, "impact")

	write := func(w engine.Writer, shot Shot) {
		start.Write(w, shot.Start)
		w.Bool(shot.Hit)
		separate := shot.Hit && impact.Quantized(shot.Impact) != start.Quantized(shot.Start)
		w.Bool(separate)
		if separate {
			impact.Write(w, shot.Impact)
		}
	}
	read := func(r engine.Reader) (shot Shot) {
		shot.Start = start.Read(r)
		shot.Hit = r.Bool()
		if r.Bool() {
			shot.Impact = impact.Read(r)
		} else if shot.Hit {
			shot.Impact = shot.Start
		}
		x, y, z := shot.Impact.X-shot.Start.X, shot.Impact.Y-shot.Start.Y, shot.Impact.Z-shot.Start.Z
		shot.Distance = math.Sqrt(x*x + y*y + z*z)
		return shot
	}
	return engine.Steps[Shot, Shot]{Write: write, Read: read, MaxBits: start.MaxBits() + 2 + impact.MaxBits()}, nil
}
