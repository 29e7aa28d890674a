package dialogs

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/repwright/repwright/ui/internal/chart"
	"github.com/repwright/repwright/ui/internal/look"
	"github.com/repwright/repwright/ui/internal/parts"
)

// FileChoice describes the file that the user is asked for.
type FileChoice struct {
	Title      string
	Folder     string   // where to start; "" is the working folder
	Name       string   // suggested
	Extensions []string // such as ".yaml": the files to list. The first is added to a new name that has none
	Save       bool     // the file need not exist
}

// chooser only names a file. Fyne's own save dialog empties the file before anything can be written to it.
type chooser struct {
	FileChoice
	*modal
	chosen  func(path string)
	entries []entry
	place   *parts.Text
	name    *parts.Box
	table   *chart.List
	message *parts.Text
	entered time.Time // when a click last opened a folder
}

type entry struct {
	name   string
	folder bool
}

// ChooseFile asks for a file's path, and calls chosen unless the user cancels.
func (h *Host) ChooseFile(choice FileChoice, chosen func(path string)) {
	c := &chooser{
		FileChoice: choice, modal: h.newModal(), chosen: chosen, place: parts.NewBold(""), name: h.box(),
		message: parts.NewText(""),
		table: chart.NewList(
			chart.Column{Title: "Name", Share: 1, Words: true}, chart.Column{Title: "Size", Width: 80},
			chart.Column{Title: "Changed", Width: 130}),
	}
	c.place.Shrink, c.message.Shrink = true, true
	c.table.OnTapped = c.tapped
	c.name.SetPlaceHolder("a name, or a whole path")
	c.name.SetText(choice.Name)
	c.name.OnKey = c.key
	c.main = widget.NewButton("Open", c.accept)
	if choice.Save {
		c.main.Text = "Save"
	}
	places := container.NewHBox(
		widget.NewButtonWithIcon("Up", look.ArrowUp, func() { c.enter(filepath.Dir(c.Folder)) }),
		widget.NewButtonWithIcon("Home", theme.HomeIcon(), func() { c.enter(resolve(c.Folder, "~")) }))
	top := parts.Inset(container.NewBorder(nil, nil, places, c.newFolderButton(), c.place), 0, 3)
	bottom := container.NewVBox(c.message, container.NewBorder(nil, nil, parts.NewText("File"), nil, c.name))
	start, _ := filepath.Abs(choice.Folder) // on failure the listing says what is wrong
	c.enter(start)
	c.show(choice.Title, parts.Frame(top, c.table.Surface, bottom), fyne.NewSize(640, 460), c.button("Cancel", nil), c.main)
	c.name.Take(h.window.Canvas())
}

func (c *chooser) enter(folder string) {
	found, err := os.ReadDir(folder)
	if err != nil {
		c.message.Set(err.Error(), theme.ColorNameError)
		return
	}
	c.Folder, c.entries = folder, nil
	var folders, files [][]chart.Cell
	var fileEntries []entry
	for _, e := range found {
		info, err := os.Stat(filepath.Join(folder, e.Name())) // follows links
		if err != nil || strings.HasPrefix(e.Name(), ".") {
			continue
		}
		changed := chart.Cell{Text: info.ModTime().Format("2006-01-02 15:04"), Color: look.Color(look.Muted)}
		switch {
		case info.IsDir():
			c.entries = append(c.entries, entry{e.Name(), true})
			folders = append(folders, []chart.Cell{{Text: e.Name() + "/", Color: look.Color(theme.ColorNameHyperlink)}, {}, changed})
		case len(c.Extensions) == 0 || slices.Contains(c.Extensions, strings.ToLower(filepath.Ext(e.Name()))):
			fileEntries = append(fileEntries, entry{name: e.Name()})
			size := chart.Cell{Text: fmt.Sprintf("%.1f kB", float64(info.Size())/1000), Color: look.Color(look.Muted)}
			files = append(files, []chart.Cell{{Text: e.Name()}, size, changed})
		}
	}
	c.entries = append(c.entries, fileEntries...)
	c.place.SetText(folder)
	c.message.SetText("")
	rows := append(folders, files...)
	c.table.Set(len(rows), func(row int) []chart.Cell { return rows[row] }, -1)
}

// newFolderButton returns nil unless the file is to be saved.
func (c *chooser) newFolderButton() fyne.CanvasObject {
	if !c.Save {
		return nil
	}
	return widget.NewButtonWithIcon("New Folder", theme.FolderNewIcon(), func() {
		c.host.AskText(Prompt{Title: "New folder", Hint: "its name", Verb: "Make It", Take: func(name string) error {
			folder := resolve(c.Folder, name)
			if err := os.MkdirAll(folder, 0o777); err != nil {
				return err
			}
			c.enter(folder)
			return nil
		}, Then: func() { c.name.Take(c.popUp.Canvas) }})
	})
}

// key lets Up and Down go through the list, and put each entry's name into the box.
func (c *chooser) key(name fyne.KeyName) bool {
	row := c.table.Chosen()
	switch name {
	case fyne.KeyDown:
		row++
	case fyne.KeyUp:
		row--
	default:
		return c.host.Key(name)
	}
	if row >= 0 && row < len(c.entries) {
		c.table.Choose(row)
		c.name.SetTextAtEnd(c.entries[row].name)
	}
	return true
}

// tapped enters a folder, names a file, or takes a file that is tapped again.
func (c *chooser) tapped(click chart.Click) {
	row := click.Row
	switch e := c.entries[row]; {
	case time.Since(c.entered) < fyne.CurrentApp().Driver().DoubleTapDelay(): // the rest of a double click
	case e.folder:
		c.entered = time.Now()
		c.enter(filepath.Join(c.Folder, e.name))
	case row == c.table.Chosen() && c.name.Text == e.name:
		c.accept()
	default:
		c.name.SetTextAtEnd(e.name)
		c.table.Choose(row)
	}
}

// resolve returns the path that a user means by a name.
func resolve(folder, name string) string {
	if home, err := os.UserHomeDir(); err == nil && (name == "~" || strings.HasPrefix(name, "~/")) {
		return filepath.Join(home, name[1:])
	}
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(folder, name)
}

func (h *Host) confirmReplace(path string, then func()) {
	h.Ask("Replace the file?", path+" exists already.", Answer{Name: "Cancel"}, Answer{"Replace", then})
}

func (h *Host) confirmFolder(folder string, then func()) {
	h.Ask("Make the folder?", "There is no folder "+folder+".", Answer{Name: "Cancel"}, Answer{"Make It", func() {
		err := os.MkdirAll(folder, 0o777)
		if h.Fail("Cannot make the folder", err); err == nil {
			then()
		}
	}})
}

func (c *chooser) accept() {
	name := strings.TrimSpace(c.name.Text)
	if name == "" {
		c.message.Set("Type a name, or choose a file.", theme.ColorNameError)
		return
	}
	path := resolve(c.Folder, name)
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		c.enter(path)
		c.name.SetTextAtEnd(c.Name)
		return
	}
	if c.Save && filepath.Ext(path) == "" && len(c.Extensions) > 0 {
		path += c.Extensions[0]
	}
	take := func() {
		c.close()
		c.chosen(path)
	}
	_, err := os.Stat(path)
	_, folderErr := os.Stat(filepath.Dir(path))
	switch {
	case err == nil && c.Save:
		c.host.confirmReplace(path, take)
	case err == nil, c.Save && folderErr == nil && errors.Is(err, fs.ErrNotExist):
		take()
	case errors.Is(folderErr, fs.ErrNotExist) && c.Save:
		c.host.confirmFolder(filepath.Dir(path), take)
	case errors.Is(folderErr, fs.ErrNotExist):
		c.message.Set("There is no folder "+filepath.Dir(path), theme.ColorNameError)
	case errors.Is(err, fs.ErrNotExist):
		c.message.Set("There is no file "+path, theme.ColorNameError)
	default:
		c.message.Set(cmp.Or(folderErr, err).Error(), theme.ColorNameError)
	}
}
