package parts

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"github.com/repwright/repwright/ui/internal/action"
)

// Tool is a flat button for an action, with its tooltip.
type Tool struct {
	widget.Button
	Action *action.Action
}

// NewTool returns a button that shows the action's icon, or its name if it has none.
func NewTool(a *action.Action) *Tool { return newTool(a, a.Icon == nil) }

// NewNamedTool returns a button that shows both the action's icon and its name.
func NewNamedTool(a *action.Action) *Tool { return newTool(a, true) }

func newTool(a *action.Action, named bool) *Tool {
	t := &Tool{Action: a}
	t.ExtendBaseWidget(t)
	t.OnTapped = func() {
		HideTip(t)
		a.Do()
		t.Update()
	}
	if named {
		t.Text = strings.TrimSuffix(a.Name, "…")
	}
	t.Importance = widget.LowImportance
	t.Update()
	return t
}

// Update makes the button follow its action's icon, and whether it is enabled and checked.
func (t *Tool) Update() {
	importance := widget.LowImportance
	if t.Action.Checked != nil && t.Action.Checked() {
		importance = widget.HighImportance
	}
	if importance != t.Importance || t.Icon != t.Action.Icon {
		t.Importance, t.Icon = importance, t.Action.Icon
		t.Refresh()
	}
	if t.Action.Available() {
		t.Enable()
	} else {
		t.Disable()
	}
}

// MinSize implements fyne.Widget.
func (t *Tool) MinSize() fyne.Size {
	size := t.Button.MinSize()
	if t.Text != "" {
		size.Width += 8
	}
	return size.Max(fyne.NewSquareSize(24))
}

// MouseIn implements desktop.Hoverable.
func (t *Tool) MouseIn(e *desktop.MouseEvent) {
	t.Button.MouseIn(e)
	ShowTip(t, t.Action.Tip())
}

// MouseOut implements desktop.Hoverable.
func (t *Tool) MouseOut() {
	t.Button.MouseOut()
	HideTip(t)
}
