package dialogs

import (
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/repwright/repwright/ui/internal/chart"
	"github.com/repwright/repwright/ui/internal/document"
	"github.com/repwright/repwright/ui/internal/look"
	"github.com/repwright/repwright/ui/internal/parts"
)

// Conflict is Ask over the two sides of a conflict.
func (h *Host) Conflict(title, question string, sides document.Sides, answers ...Answer) {
	both := container.NewGridWithColumns(2, side("Here, unsaved", sides.Mine), side("On the disk", sides.Theirs))
	h.ask(title, parts.Frame(parts.Inset(parts.NewParagraph(question, ""), 0, 4), both, nil), fyne.NewSize(1200, 420), answers)
}

// side lists the lines that one side removed and added.
func side(title string, hunks []document.Hunk) fyne.CanvasObject {
	var rows [][]chart.Cell
	add := func(number, sign, line string, color fyne.ThemeColorName) {
		rows = append(rows, []chart.Cell{
			{Text: number, Color: look.Color(look.Muted)}, {Text: sign + " " + strings.TrimSpace(line), Color: look.Color(color)},
		})
	}
	for _, h := range hunks {
		for i, line := range h.Removed {
			add(strconv.Itoa(h.Line+i), "-", line, theme.ColorNameError)
		}
		for i, line := range h.Added {
			number := ""
			if i == 0 && len(h.Removed) == 0 {
				number = strconv.Itoa(h.Line)
			}
			add(number, "+", line, theme.ColorNameSuccess)
		}
	}
	list := chart.NewList(chart.Column{Title: "Line", Width: 40}, chart.Column{Title: title, Code: true})
	list.Set(len(rows), func(row int) []chart.Cell { return rows[row] }, -1)
	return list.Surface
}
