// Package look holds the editor's appearance: its theme, light and dark, and the colours of its charts.
package look

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// Mode chooses between the light and the dark theme.
type Mode string

// The modes.
const (
	System Mode = "system" // as the desktop is
	Light  Mode = "light"
	Dark   Mode = "dark"
)

// The editor's own colours, beside Fyne's.
const (
	Muted  fyne.ThemeColorName = "muted"  // secondary text: units, hints, axes
	Canvas fyne.ThemeColorName = "canvas" // behind maps, charts, tables and source text
	Grid   fyne.ThemeColorName = "grid"   // faint rules on Canvas

	SyntaxKey     fyne.ThemeColorName = "syntaxKey"
	SyntaxText    fyne.ThemeColorName = "syntaxText"
	SyntaxNumber  fyne.ThemeColorName = "syntaxNumber"
	SyntaxComment fyne.ThemeColorName = "syntaxComment"
)

// colors holds each colour as 0xRRGGBBAA: light, then dark.
var colors = map[fyne.ThemeColorName][2]uint32{
	theme.ColorNameBackground:                {0xf4f5f7ff, 0x1f2228ff},
	theme.ColorNameButton:                    {0xe2e5eaff, 0x323741ff},
	theme.ColorNameDisabled:                  {0x9aa1acff, 0x6a717dff},
	theme.ColorNameDisabledButton:            {0xeceef1ff, 0x272b32ff},
	theme.ColorNameError:                     {0xc03a10ff, 0xff8566ff},
	theme.ColorNameFocus:                     {0x1668c440, 0x5aa9f550},
	theme.ColorNameForeground:                {0x1d2229ff, 0xdde1e7ff},
	theme.ColorNameForegroundOnError:         {0xffffffff, 0x16181cff},
	theme.ColorNameForegroundOnPrimary:       {0xffffffff, 0x0e1620ff},
	theme.ColorNameForegroundOnSuccess:       {0xffffffff, 0x16181cff},
	theme.ColorNameForegroundOnWarning:       {0xffffffff, 0x16181cff},
	theme.ColorNameHeaderBackground:          {0xe7e9edff, 0x292d35ff},
	theme.ColorNameHover:                     {0x00000012, 0xffffff12},
	theme.ColorNameHyperlink:                 {0x1668c4ff, 0x6cb4f7ff},
	theme.ColorNameInnerWindowBorder:         {0xc9ced6ff, 0x414753ff},
	theme.ColorNameInnerWindowBorderInactive: {0xdcdfe5ff, 0x323741ff},
	theme.ColorNameInputBackground:           {0xffffffff, 0x16181dff},
	theme.ColorNameInputBorder:               {0xaab1bdff, 0x4f5765ff},
	theme.ColorNameMenuBackground:            {0xffffffff, 0x2b3038ff},
	theme.ColorNameOverlayBackground:         {0xfafbfcff, 0x272b33ff},
	theme.ColorNamePlaceHolder:               {0x858d99ff, 0x7a828fff},
	theme.ColorNamePressed:                   {0x00000024, 0xffffff24},
	theme.ColorNamePrimary:                   {0x1668c4ff, 0x5aa9f5ff},
	theme.ColorNameScrollBar:                 {0x00000050, 0xffffff48},
	theme.ColorNameScrollBarBackground:       {0x00000008, 0xffffff08},
	theme.ColorNameSelection:                 {0x1668c42c, 0x5aa9f538},
	theme.ColorNameSeparator:                 {0xd5d9e0ff, 0x353a44ff},
	theme.ColorNameShadow:                    {0x1d222930, 0x00000070},
	theme.ColorNameSuccess:                   {0x00795aff, 0x3fc79cff},
	theme.ColorNameWarning:                   {0x9a6400ff, 0xeab94cff},

	Muted:  {0x5f6875ff, 0x959daaff},
	Canvas: {0xffffffff, 0x181a1fff},
	Grid:   {0xebebecff, 0x2a2c31ff},

	SyntaxKey:     {0x1259aaff, 0x7dbdf8ff},
	SyntaxText:    {0x00704fff, 0x7fd4b4ff},
	SyntaxNumber:  {0xa65200ff, 0xf0b070ff},
	SyntaxComment: {0x79818dff, 0x7a828fff},
}

var sizes = map[fyne.ThemeSizeName]float32{
	theme.SizeNameText:            12,
	theme.SizeNameCaptionText:     11,
	theme.SizeNameSubHeadingText:  14,
	theme.SizeNameHeadingText:     20,
	theme.SizeNamePadding:         2,
	theme.SizeNameInnerPadding:    4,
	theme.SizeNameInlineIcon:      14,
	theme.SizeNameLineSpacing:     2,
	theme.SizeNameInputBorder:     1,
	theme.SizeNameInputRadius:     0, // without a graphics card, a form's round corners cost a quarter of each frame
	theme.SizeNameButtonRadius:    3,
	theme.SizeNameSelectionRadius: 2,
	theme.SizeNameMenuRadius:      4,
	theme.SizeNamePopupRadius:     4,
	theme.SizeNameDialogRadius:    6,
	theme.SizeNameModalBlurRadius: 0, // a blur is slow without a graphics card
	theme.SizeNameScrollBar:       10,
	theme.SizeNameScrollBarSmall:  3,
	theme.SizeNameSplitThickness:  4,
}

// Theme returns the editor's theme in the given mode.
func Theme(mode Mode) fyne.Theme { return editorTheme{theme.DefaultTheme(), mode} }

type editorTheme struct {
	fyne.Theme
	mode Mode
}

func (t editorTheme) Color(name fyne.ThemeColorName, variant fyne.ThemeVariant) color.Color {
	pair, ok := colors[name]
	switch {
	case !ok:
		return t.Theme.Color(name, variant)
	case t.mode == Dark, t.mode != Light && variant == theme.VariantDark:
		return rgba(pair[1])
	default:
		return rgba(pair[0])
	}
}

func (t editorTheme) Size(name fyne.ThemeSizeName) float32 {
	if size, ok := sizes[name]; ok {
		return size
	}
	return t.Theme.Size(name)
}

// Icon gives trees chevrons in place of Fyne's arrows, and tick boxes an outline that shows at a small size.
func (t editorTheme) Icon(name fyne.ThemeIconName) fyne.Resource {
	switch name {
	case theme.IconNameNavigateNext:
		return ChevronRight
	case theme.IconNameMoveDown:
		return ChevronDown
	case theme.IconNameCheckButton:
		return emptyBox
	default:
		return t.Theme.Icon(name)
	}
}

// Slider returns the theme of a slider, whose track would otherwise vanish against the panel.
func Slider() fyne.Theme { return sliderTheme{Theme(System)} }

type sliderTheme struct{ fyne.Theme }

func (sliderTheme) Color(name fyne.ThemeColorName, _ fyne.ThemeVariant) color.Color {
	switch name {
	case theme.ColorNameInputBackground:
		name = theme.ColorNameInputBorder
	case theme.ColorNameForeground:
		name = theme.ColorNamePrimary
	}
	settings := fyne.CurrentApp().Settings()
	return settings.Theme().Color(name, settings.ThemeVariant())
}

func rgba(c uint32) color.NRGBA {
	return color.NRGBA{R: uint8(c >> 24), G: uint8(c >> 16), B: uint8(c >> 8), A: uint8(c)}
}
