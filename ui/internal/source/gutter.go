package source

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/repwright/repwright/ui/internal/paint"
	"github.com/repwright/repwright/ui/internal/surface"
)

// drawGutter numbers the entry's lines as the file does, and colours those that have a problem.
func (s *Source) drawGutter(f *surface.Frame) {
	f.Fill(f.Bounds(), f.Panel)
	if s.edit == nil {
		return
	}
	colors := map[int]paint.Color{}
	for _, p := range s.work.Problems() {
		if p.IsError() {
			colors[p.Line] = f.Bad
		} else if colors[p.Line] != f.Bad {
			colors[p.Line] = f.Caution
		}
	}
	top, height := s.Entry.RowPlace()
	for row := range strings.Count(s.Entry.Text, "\n") + 1 {
		line := s.edit.first + row
		place := paint.Rect{Y: float64(top + float32(row)*height), W: f.Bounds().W - 5, H: float64(height)}
		f.Label(place, strconv.Itoa(line), paint.Style{Font: paint.Figures, Color: cmp.Or(colors[line], f.Muted), Align: paint.Right})
	}
}
