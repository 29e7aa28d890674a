package dialogs

import (
	"runtime"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"github.com/repwright/repwright/ui/internal/look"
	"github.com/repwright/repwright/ui/internal/parts"
	"github.com/repwright/repwright/ui/internal/version"
)

// About shows what the program is, and its version.
func (h *Host) About() {
	m := h.newModal()
	logo := canvas.NewImageFromResource(look.Logo)
	logo.FillMode = canvas.ImageFillContain
	text := container.NewVBox(
		parts.NewBold("Repwright "+version.String()),
		parts.NewParagraph("Design a game's replicated state, watch it run through a real replication engine, "+
			"see where every bit goes, and export the schema for your servers.", ""),
		parts.NewMuted("Built with "+runtime.Version()+" and Fyne for "+runtime.GOOS+"/"+runtime.GOARCH+"."))
	m.main = m.button("Close", nil)
	content := container.NewBorder(nil, nil, parts.Inset(parts.Sized(logo, 84, 84), 6, 0), nil, text)
	m.show("About Repwright", content, fyne.NewSize(480, 0), m.main)
}
