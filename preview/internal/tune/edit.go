package tune

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/text/yamledit"
)

// Edit sets one key of a design.
type Edit struct {
	Path  yamledit.Path
	Value string // as YAML; empty removes the key
}

func (e Edit) equal(o Edit) bool { return e.Value == o.Value && slices.Equal(e.Path, o.Path) }

// Apply makes edits to a copy of a file.
//
// Every edit parses the whole of its file again. To keep many edits to a large design linear, each class, struct or
// type is edited as a small file of its own, where it can stand alone.
func Apply(file *yamledit.File, edits ...Edit) (*yamledit.File, error) {
	lines := strings.SplitAfter(file.Text(), "\n")
	var rest, fitted []Edit
	for _, group := range byDeclaration(edits) {
		if group[0].Path[0] == fittedKey {
			fitted = append(fitted, group...)
		} else if !editDeclaration(file, lines, group) {
			rest = append(rest, group...)
		}
	}
	file, err := applyEach(yamledit.Parse(strings.Join(lines, "")), rest)
	if err == nil && len(fitted) > 0 {
		err = applyFitted(file, fitted)
	}
	return file, err
}

var errGone = errors.New("the design no longer has this place")

// byDeclaration groups edits by the first two steps of their paths, such as classes.Pawn, and keeps their order.
func byDeclaration(edits []Edit) (groups [][]Edit) {
	places := map[[2]string]int{}
	for _, e := range edits {
		key := [2]string(e.Path)
		if _, seen := places[key]; !seen {
			places[key], groups = len(groups), append(groups, nil)
		}
		groups[places[key]] = append(groups[places[key]], e)
	}
	return groups
}

// editDeclaration makes one declaration's edits in lines, whose numbering it keeps. It reports false, and changes
// nothing, unless the declaration has its lines to itself and uses no alias from elsewhere.
func editDeclaration(file *yamledit.File, lines []string, edits []Edit) bool {
	path := edits[0].Path[:2]
	sectionLine, _, _ := file.Lines(path[:1])
	first, last, found := file.Lines(path)
	if !found || sectionLine >= first || last > len(lines) {
		return false
	}
	heading := lines[sectionLine-1]
	alone := yamledit.Parse(heading + strings.Join(lines[first-1:last], ""))
	if alone.Err() != nil || alone.Get(path) == nil {
		return false
	}
	edited, err := applyEach(alone, edits)
	if err != nil {
		return false
	}
	clear(lines[first-1 : last])
	lines[first-1] = strings.TrimPrefix(edited.Text(), heading)
	return true
}

func applyEach(file *yamledit.File, edits []Edit) (*yamledit.File, error) {
	for _, e := range edits {
		var err error
		switch {
		case file.Get(e.Path[:len(e.Path)-1]) == nil: // setting would declare it anew, with no type
			err = errGone
		case e.Value == "":
			err = file.Delete(e.Path)
		default:
			err = file.Set(e.Path, e.Value)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", e.Path, err)
		}
	}
	return file, nil
}
