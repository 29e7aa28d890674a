package insight

import "github.com/repwright/repwright/internal/design/model"

// Audience is a kind of client, at one stage of an object's life.
type Audience struct {
	Name, Help string
	net        model.Input
}

// Audiences lists the kinds that conditions tell apart.
var Audiences = []Audience{
	{"owner", "Later changes, to the client that owns the object", model.NetOwner},
	{"other", "Later changes, to a client that does not own the object", 0},
	{"initial", "The object's creation on a client that does not own it", model.NetInitial},
	{"tear-off", "The last update, on a tear-off, to a client that does not own the object", model.NetTearOff},
	{"recorder", "Later changes, to a demo client", model.NetDemo},
}

// Verdict is a truth value that may depend on more than is known. Its order makes min an and, and max an or.
type Verdict int8

// The verdicts.
const (
	No Verdict = iota - 1
	Maybe
	Yes
)

// Gets tells whether a field goes to this kind of client. It is Maybe where that depends on values or distances.
func (a Audience) Gets(class *model.Class, f *model.Field) Verdict {
	if !f.Sent() || class.Role == model.RoleNone {
		return No
	}
	if f.When == nil {
		return Yes
	}
	if a.net&model.NetOwner != 0 && class.Role == model.RoleAutonomous {
		return judge(f.When.Tree, a.net|model.NetAutonomous)
	}
	return judge(f.When.Tree, a.net|model.NetSimulated)
}

func judge(n *model.Node, net model.Input) Verdict {
	known := func(holds bool) Verdict {
		if holds {
			return Yes
		}
		return No
	}
	arg := func(i int) Verdict { return judge(n.Args[i], net) }
	switch {
	case n.Type.Kind != model.Bool:
		return Maybe
	case n.Op == model.OpConst:
		return known(n.Value.Bool())
	case n.Op == model.OpNet && n.Input&model.NetFlags != 0:
		return known(net&n.Input != 0)
	case n.Op == model.OpNot:
		return -arg(0)
	case n.Op == model.OpAnd:
		return min(arg(0), arg(1))
	case n.Op == model.OpOr:
		return max(arg(0), arg(1))
	case n.Op == model.OpEqual:
		return arg(0) * arg(1)
	case n.Op == model.OpNotEqual:
		return -arg(0) * arg(1)
	case n.Op == model.OpCond:
		return max(min(arg(0), arg(1)), min(-arg(0), arg(2)), min(arg(1), arg(2)))
	default:
		return Maybe
	}
}
