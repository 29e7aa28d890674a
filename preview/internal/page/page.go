// Package page writes a survey as one HTML page that needs no other file and runs no script. Every name from a
// design goes through html/template, so it stays text.
package page

import (
	"cmp"
	_ "embed"
	"html/template"
	"io"
	"strings"

	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/internal/unit"
)

//go:embed page.html
var source string

var layout = template.Must(template.New("page").Funcs(template.FuncMap{
	"number": figure.Number, "percent": figure.Percent, "duration": figure.Duration,
	"ms":      func(ms float64) string { return figure.Duration(ms / 1000) },
	"grouped": figure.Grouped[int64], "bits": figure.Grouped[unit.Bits], "tint": tint,
	"runs": func(text string) []string { return strings.Split(text, "`") }, "odd": func(i int) bool { return i%2 == 1 },
}).Parse(source))

// Notes is what a page says besides its survey.
type Notes struct {
	Fingerprint string
	Changes     int // made by hand while the scenario ran
}

type content struct {
	*insight.Survey
	Notes
	Title    string
	Costs    *insight.Costs
	Rows     []row
	Busiest  insight.ClientTotal
	Timeline timeline
}

type row struct {
	*insight.Row
	Depth int
}

// Write writes the page.
func Write(w io.Writer, s *insight.Survey, notes Notes) error {
	c := content{
		Survey: s, Notes: notes, Title: cmp.Or(s.Design.Name, "Design"),
		Costs: s.Costs(nil), Timeline: drawTimeline(s),
	}
	for depth, r := range c.Costs.All() {
		c.Rows = append(c.Rows, row{r, depth})
	}
	for _, client := range s.Clients {
		if client.Kbps > c.Busiest.Kbps {
			c.Busiest = client
		}
	}
	return layout.Execute(w, c)
}

// tint returns the style class of a series.
func tint(s insight.Series) string {
	if s == insight.Overhead {
		return "overhead"
	}
	return "s" + string(rune('0'+s%8))
}
