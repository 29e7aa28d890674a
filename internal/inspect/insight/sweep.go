package insight

import "github.com/repwright/repwright/internal/design/model"

// SweepChoices lists the settings that are most worth varying in a design.
func SweepChoices(d *model.Design) []string {
	var names []string
	for _, class := range d.Classes {
		if class.Role == model.RoleNone {
			continue
		}
		names = append(names, class.Name+".rate")
		if class.Relevance.Within > 0 {
			names = append(names, class.Name+".within")
		}
		for _, f := range class.Fields {
			inherited := class.Parent != nil && f.Index < len(class.Parent.Fields)
			switch kind := f.Type.Kind; {
			case inherited || !f.Sent():
			case f.Accuracy != nil:
				names = append(names, class.Name+"."+f.Name+".accuracy.within", class.Name+"."+f.Name+".accuracy.per_distance")
			case kind == model.Float || kind == model.Vec2 || kind == model.Vec3:
				names = append(names, class.Name+"."+f.Name+".precision", class.Name+"."+f.Name+".accuracy.within")
			case kind.Axes() > 0:
				names = append(names, class.Name+"."+f.Name+".bits")
			}
		}
	}
	return append(names, "budget", "loss", "latency", "clients", "tick_rate")
}
