package sheet

import (
	"math"
	"slices"

	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/ui/internal/chart"
	"github.com/repwright/repwright/ui/internal/form"
	"github.com/repwright/repwright/ui/internal/look"
	"github.com/repwright/repwright/ui/internal/parts"
)

// column is a column of the sheet.
type column struct {
	chart.Column
	cell func(file form.File, item form.Item) chart.Cell
	// labels names the row of a form that typing into a cell changes: the first of these that the form has.
	labels []string
}

// priced reports whether the sheet's items cost bits.
func (s *Sheet) priced() bool {
	return s.owner[0] != "scenarios" && s.owner[0] != "prioritizers" && s.owner[0] != "client"
}

// columnsFor returns the columns that suit the sheet's items.
func (s *Sheet) columnsFor(file form.File) []column {
	columns := []column{{chart.Column{Title: "Name", Share: 3, Words: true}, nameCell, []string{"Name"}}}
	if slices.ContainsFunc(s.items, form.Typed) {
		columns = append(columns,
			column{chart.Column{Title: "Type", Share: 3, Code: true}, typeCell(0), []string{"Type"}},
			column{chart.Column{Title: "Range", Share: 3, Code: true}, typeCell(1), []string{"Range"}},
			column{chart.Column{Title: "Precision", Width: 62, Code: true}, typeCell(2), []string{"Precision"}})
	} else {
		columns = append(columns, column{chart.Column{Title: "Settings", Share: 9, Code: true}, typeCell(0), nil})
	}
	if !s.priced() {
		return columns
	}
	if len(s.owner) > 1 {
		condition := chart.Column{
			Title: "Condition", Share: 1.5, Code: true, Tip: "Who receives it. With none, every client that has the object does.",
		}
		const mostLooked = 200 // finding each item takes a search, so looking at all of a huge class would be quadratic
		if len(s.items) > mostLooked || slices.ContainsFunc(s.items, func(item form.Item) bool { return ruleCell(file, item).Text != "" }) {
			condition.Share = 5
		}
		columns = append(columns, column{condition, ruleCell, []string{"When", "Only if", "Validate"}})
	}
	bits := chart.Column{Title: "Bits", Width: 78, Tip: "The least and the most bits of the whole value. A change usually takes fewer."}
	return append(columns,
		column{bits, s.bitsCell, []string{"Bits"}},
		column{chart.Column{Title: "kbit/s", Width: 58, Tip: "Measured in the running scenario. \"unused\" means that it never changes this field, or never makes this call."}, s.measuredCell, nil})
}

func nameCell(file form.File, item form.Item) chart.Cell {
	declared := file.Declared(item)
	if !slices.Equal(declared, item) {
		return chart.Cell{Text: file.Title(declared), Color: look.Color(look.Muted)}
	}
	return chart.Cell{Text: file.Name(item)}
}

// typeCell returns what makes the cell for one of the results of TypeColumns.
func typeCell(part int) func(form.File, form.Item) chart.Cell {
	return func(file form.File, item form.Item) chart.Cell {
		rest, span, precision := file.TypeColumns(file.Declared(item))
		return chart.Cell{Text: [...]string{rest, span, precision}[part]}
	}
}

func ruleCell(file form.File, item form.Item) chart.Cell {
	return chart.Cell{Text: file.Rule(file.Declared(item))}
}

func (s *Sheet) bitsCell(_ form.File, item form.Item) chart.Cell {
	cost, err := s.work.Cost(item)
	switch {
	case err != nil:
		return chart.Cell{}
	case cost.Estimate:
		return chart.Cell{Text: "~" + parts.Bits(cost.Full)}
	default:
		return chart.Cell{Text: parts.Bits(cost.Full)}
	}
}

func (s *Sheet) measuredCell(_ form.File, item form.Item) chart.Cell {
	if item.Class() == "" || len(item) > 4 {
		return chart.Cell{}
	}
	kbps, measured := s.kbps(item.Class(), item.Field()+item.Call())
	switch {
	case !measured:
		return chart.Cell{}
	case math.IsNaN(kbps):
		return chart.Cell{Text: "unused", Color: look.Color(look.Muted)}
	case kbps > 0 && kbps < 0.001:
		return chart.Cell{Text: "<0.001"}
	default:
		return chart.Cell{Text: figure.Number(kbps)}
	}
}
