package declare

import "github.com/repwright/repwright/internal/design/model"

// inputField reads a call's `input`. It returns nil after an error.
func (l *loader) inputField(c *classDecl, call ownCall) *model.Field {
	n := call.settings.Value("input")
	if n == nil {
		return nil
	}
	path := l.Path(n, c.class.Fields, c.owner())
	other := c.class.Input()
	switch {
	case path == nil:
	case len(path) > 1 || !path[0].CanNumberInputs():
		l.Errorf(n, "input: expected a replicated int field with no range, such as `last_input: {type: int, when: owner_only}`, and %s is not one", n.Value)
	case other != nil:
		l.Errorf(n, "a class has one input, and that is already %s, on line %d", other.Name, other.Pos.Line)
	case call.Reliable:
		l.Errorf(call.settings.Key("reliable"), "an input cannot be reliable: it is repeated against loss instead")
	case call.From != model.FromOwner:
		l.Errorf(call.settings.Key("from"), "an input comes only from the object's owner")
	case call.Limit != 0:
		l.Errorf(call.settings.Key("limit"), "an input needs no limit: the server runs one a tick")
	default:
		return path[0]
	}
	return nil
}
