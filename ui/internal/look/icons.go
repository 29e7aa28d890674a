package look

import (
	_ "embed"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

//go:embed icon.svg
var logo []byte

// Logo is the program's icon.
var Logo fyne.Resource = fyne.NewStaticResource("repwright.svg", logo)

// Icons that Fyne lacks. They take the theme's foreground colour.
var (
	ChevronRight = Icon("chevron-right", "M9 5.6 15.4 12 9 18.4 7.6 17l5-5-5-5z")
	ChevronDown  = Icon("chevron-down", "M5.6 9 12 15.4 18.4 9 17 7.6l-5 5-5-5z")
	ArrowUp      = Icon("arrow-up", "M11 20V8l-5 5-1.4-1.4L12 4.2l7.4 7.4L18 13l-5-5v12z")
	ArrowDown    = Icon("arrow-down", "M11 4v12l-5-5-1.4 1.4L12 19.8l7.4-7.4L18 11l-5 5V4z")
	Pin          = Icon("pin", "M7 3h10v2h-2v6l3 3v2h-5v6h-2v-6H6v-2l3-3V5H7z")
	Sliders      = Icon("sliders", "M3 6h9V3h3v8h-3V8H3zM17 6h4v2h-4zM3 16h4v2H3zM9 13h3v3h9v2h-9v3H9z")
	Curve        = Icon("curve", "M3 3h2v16h16v2H3zM7 4h2c.4 6.4 4.6 10.2 12 11v2C12.5 16.2 7.4 11.5 7 4z")
	Wand         = Icon("wand", "M2.6 19.3 13 8.9l2.1 2.1L4.7 21.4zM18 1l1.3 3.7L23 6l-3.7 1.3L18 11l-1.3-3.7L13 6l3.7-1.3zM8 2l.8 2.2L11 5l-2.2.8L8 8l-.8-2.2L5 5l2.2-.8zM19 13l.8 2.2 2.2.8-2.2.8L19 19l-.8-2.2L16 16l2.2-.8z")

	emptyBox = Icon("empty-box", "M2 2h20v20H2zM5 5v14h14V5z")
)

// Icon makes a themed icon from an SVG path on a square of 24.
func Icon(name, path string) fyne.Resource {
	svg := `<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24" viewBox="0 0 24 24"><path d="` +
		path + `"/></svg>`
	return theme.NewThemedResource(fyne.NewStaticResource(name+".svg", []byte(svg)))
}
