package parts

import (
	"strings"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// NewGrowingBox returns a box whose text is one line, but wraps, so that all of it shows. Its owner lays it out
// again after each change.
func NewGrowingBox() *Box {
	b := NewBox()
	b.grows, b.MultiLine, b.Wrapping = true, true, fyne.TextWrapWord
	return b
}

// mostGrowth is the height beyond which a growing box scrolls.
const mostGrowth = 130

// MinSize implements fyne.Widget. That of a growing box is for its present width.
func (b *Box) MinSize() fyne.Size {
	size := b.Entry.MinSize()
	if b.grows && b.scroll != nil {
		size.Height = min(b.scroll.Content.MinSize().Height+2*theme.InputBorderSize(), mostGrowth)
	}
	return size
}

// rowAndColumn returns where the rune at an offset is drawn. The entry tells only where its cursor is, so this
// moves the cursor from row to row, and back.
func (b *Box) rowAndColumn(offset int) (row, column int) {
	defer func(row, column int) { b.CursorRow, b.CursorColumn = row, column }(b.CursorRow, b.CursorColumn)
	start := 0
	for b.CursorRow, b.CursorColumn = 1, 0; ; b.CursorRow++ {
		next := b.CursorTextOffset() // 0 after the last row
		if next <= start || next > offset {
			return b.CursorRow - 1, offset - start
		}
		start = next
	}
}

// pointAt returns the top left of the rune at an offset, before any scrolling.
func (b *Box) pointAt(offset int) fyne.Position {
	defer func(row, column int) { b.CursorRow, b.CursorColumn = row, column }(b.CursorRow, b.CursorColumn)
	b.CursorRow, b.CursorColumn = b.rowAndColumn(offset)
	return b.CursorPosition()
}

// RowPlace returns where the first row of text starts, which is above the box once it has scrolled, and the
// distance between rows.
func (b *Box) RowPlace() (top, height float32) {
	height = fyne.MeasureText("M", theme.TextSize(), b.TextStyle).Height
	top = theme.InnerPadding()
	if b.scroll != nil {
		top -= b.scroll.Offset.Y
	}
	return top, height
}

// TypedShortcut implements fyne.Shortcutable.
func (b *Box) TypedShortcut(s fyne.Shortcut) {
	if paste, ok := s.(*fyne.ShortcutPaste); ok && b.grows {
		b.passHiddenSpace()
		s = &fyne.ShortcutPaste{Clipboard: oneLine{paste.Clipboard}}
	}
	b.Entry.TypedShortcut(s)
}

// oneLine is a clipboard whose text has spaces for its line ends.
type oneLine struct{ fyne.Clipboard }

func (c oneLine) Content() string {
	return strings.NewReplacer("\r\n", " ", "\n", " ").Replace(c.Clipboard.Content())
}

func (b *Box) onLastRow() bool {
	last, _ := b.rowAndColumn(utf8.RuneCountInString(b.Text))
	return b.CursorRow >= last
}

// passHiddenSpace comes before an edit at the cursor. A last space that does not fit on its row is on no row at
// all, so the entry puts the cursor before it, and what is typed next would go there.
func (b *Box) passHiddenSpace() {
	end := utf8.RuneCountInString(b.Text)
	if !b.grows || !strings.HasSuffix(b.Text, " ") || b.CursorTextOffset() != end-1 || b.SelectedText() != "" {
		return
	}
	column := b.CursorColumn
	b.CursorColumn++
	b.Refresh() // pulls the cursor back if its row ends before the space
	if b.CursorColumn == column {
		column++
	}
	b.CursorColumn = column
}
