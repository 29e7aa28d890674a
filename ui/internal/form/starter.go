package form

import (
	"fmt"
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/yamldoc"
)

// freshScenario returns a new scenario as YAML. It takes the default one's place, so it too shows something at
// once: three clients, each viewing from an object of its own, and objects of each class that move and change.
func (f File) freshScenario() string {
	var objects []string
	view, viewer := "", (*model.Class)(nil)
	taken := map[string]bool{"client": true}
	for _, name := range f.Keys(Item{"classes"}) {
		group := strings.ToLower(name)
		for taken[group] || strings.TrimRight(group, "0123456789") != group { // unit2 would be a member of unit
			group += "_"
		}
		taken[group] = true
		objects = append(objects, "  - name: "+yamldoc.Quote(group), "    class: "+yamldoc.Quote(name), "    count: 3", "    owner: client")
		class := f.class(name)
		if class == nil {
			continue
		}
		objects = append(objects, liveliness(class)...)
		if len(class.Position) > 0 && (viewer == nil || class.Role == model.RoleAutonomous && viewer.Role != class.Role) {
			view, viewer = ", view: "+yamldoc.Quote(group), class
		}
	}
	lines := []string{"duration: 20s", "clients:", "  - {name: client, count: 3" + view + ", link: {latency: 40ms, loss: 1%}}"}
	if len(objects) > 0 {
		lines = append(append(lines, "objects:"), objects...)
	}
	return strings.Join(lines, "\n")
}

// mostDriven bounds the fields of a class that a new scenario changes.
const mostDriven = 8

// liveliness returns the lines that move and change a group of a class's objects.
func liveliness(class *model.Class) (lines []string) {
	if len(class.Position) > 0 {
		lines = append(lines, "    move: {kind: wander, speed: 5}")
	}
	var drive []string
	for _, field := range class.Fields {
		steered := slices.Contains(class.Position, field) || slices.Contains(class.Facing, field)
		if change := nowAndThen(field); change != "" && field.Sent() && !steered && len(drive) < mostDriven {
			drive = append(drive, "      "+yamldoc.Quote(field.Name)+": "+yamldoc.Quote(change))
		}
	}
	if len(drive) > 0 {
		lines = append(append(lines, "    drive:"), drive...)
	}
	return lines
}

// nowAndThen returns an expression that sometimes gives a bool or a number another value, or "" for other types.
func nowAndThen(field *model.Field) string {
	t, span := field.Type, "0, 100"
	switch {
	case t.Kind == model.Bool:
		return fmt.Sprintf("chance(0.01) ? !%[1]s : %[1]s", field.Name)
	case t.Kind == model.Angle:
		span = "0, 360"
	case t.Kind == model.Int && t.IntRange != nil:
		const exact = 1 << 53 // rand works in floats
		span = fmt.Sprintf("%d, %d", max(t.IntRange.Lo, -exact), min(t.IntRange.Hi, exact))
	case t.Kind == model.Float && len(t.Ranges) > 0:
		span = fmt.Sprintf("%v, %v", t.Ranges[0].Lo, t.Ranges[0].Hi)
	case t.Kind != model.Int && t.Kind != model.Float:
		return ""
	}
	return fmt.Sprintf("chance(0.02) ? rand(%s) : %s", span, field.Name)
}
