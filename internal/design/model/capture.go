package model

import (
	"slices"
	"time"

	"github.com/repwright/repwright/internal/unit"
)

// Capture is a scenario's `capture`, which takes the place of its clients, objects and events.
type Capture struct {
	Pos  Pos
	File string // as written
	From time.Duration
	// Link and Budget replace every client's own. Nil keeps what was captured.
	Link   *Link
	Budget *unit.BitRate
}

// PlayedFiles returns the paths of the traces, captures and shipped schemas that the scenarios play.
func (d *Design) PlayedFiles() (paths []string) {
	for _, trace := range d.Traces() {
		paths = append(paths, d.TracePath(trace))
	}
	for _, scenario := range d.Scenarios {
		if scenario.Capture != nil {
			paths = append(paths, d.CapturePath(scenario.Capture))
		}
	}
	return append(paths, d.ShippedFiles()...)
}

// ShippedFiles returns the paths of the schemas that the scenarios' clients run, each once.
func (d *Design) ShippedFiles() (paths []string) {
	for _, scenario := range d.Scenarios {
		for _, group := range scenario.Clients {
			if group.Schema != "" {
				paths = append(paths, d.SchemaPath(group))
			}
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// CapturePath returns where a capture's file is, by the rules of TracePath.
func (d *Design) CapturePath(c *Capture) string { return d.TracePath(&Trace{File: c.File}) }
