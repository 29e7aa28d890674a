package declare

import (
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/keys"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/schema/internal/read"
)

// accuracy reads a field's `accuracy`. It returns nil if there is none, or if the field cannot have it.
func (l *loader) accuracy(f *model.Field, field read.Settings) *model.Accuracy {
	node := field.Value("accuracy")
	if node == nil {
		return nil
	}
	s, at := l.Settings(node, keys.Accuracy), field.Key("accuracy")
	if s.Need("within", "the error that a client may always have") == nil {
		return nil
	}
	a := &model.Accuracy{Within: s.Number("within"), PerDistance: s.Number("per_distance")}
	switch {
	case f.Type == read.Broken || a.Within == 0:
	case !f.Type.Kind.TakesAccuracy():
		l.Errorf(at, "`accuracy` is for floats, vectors, angles and rotations, and %s is of the kind %s", f.Name, f.Type.Kind)
	case f.Local || field.Value("derive") != nil:
		l.Errorf(at, "%s is never sent, so it cannot have an `accuracy`", f.Name)
	case field.Value("simulate") != nil:
		l.Errorf(at, "`accuracy` and `simulate` contradict each other: each says how a client carries the value on")
	case a.Within < state.WorstError(f.Type):
		l.Errorf(s.Value("within"), "%s cannot be right to within %g, since rounding alone can move it by %.3g: raise `within`, or give it %s",
			f.Name, a.Within, state.WorstError(f.Type), finerSetting(f.Type))
	default:
		return a
	}
	return nil
}

func finerSetting(t *model.Type) string {
	if t.Precision > 0 {
		return "a finer `precision`"
	}
	return "more `bits`"
}
