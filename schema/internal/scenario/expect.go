package scenario

import (
	"fmt"
	"strings"

	"github.com/repwright/repwright/internal/design/expression"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/schema/internal/read"
)

func (l *loader) expectation(n *read.Node) {
	if !l.IsExpr(n, "expect") {
		return
	}
	compiled, err := expression.CompileExpectation(n.Value, read.At(n))
	if err != nil {
		l.ExprError(n, 0, err)
		return
	}
	l.WarnPitfalls(n, n.Value, 0)
	l.scenario.Expect = append(l.scenario.Expect, compiled)

	// A mistyped name would otherwise be found only after the whole run.
	report := func(name expression.Quoted, problem string) {
		if problem != "" && !l.partial {
			l.ExprError(n, 0, &expression.Error{Offset: name.Offset, Message: problem})
		}
	}
	for _, q := range expression.Questions(n.Value) {
		if q.Figure != "" {
			report(q.What, l.checkClass(q.What.Text))
			continue
		}
		if q.Client != nil && l.scenario.Capture == nil { // only the capture knows its names
			who, found := l.lookup(q.Client.Text)
			if !found || who.Clients == nil {
				report(*q.Client, fmt.Sprintf("unknown client %q%s", q.Client.Text, l.hint(q.Client.Text)))
			}
		}
		if q.Client != nil || strings.Contains(q.What.Text, ".") { // kbps also takes the kinds of overhead
			report(q.What, l.checkSubject(q.What.Text))
		}
	}
}

// checkClass says what is wrong with the name of a class.
func (l *loader) checkClass(name string) (problem string) {
	if l.design.Class(name) != nil {
		return ""
	}
	known := read.Names(l.design.Classes, func(c *model.Class) string { return c.Name })
	return fmt.Sprintf("unknown class %q%s", name, l.Hint(name, known))
}

// checkSubject says what is wrong with the name of a class or an object, perhaps followed by a field or call.
func (l *loader) checkSubject(text string) (problem string) {
	holder, rest, dotted := strings.Cut(text, ".")
	class := model.Find(l.Finder, l.design.Classes, holder)
	who, found := l.lookup(holder)
	if class == nil && found && who.Objects != nil {
		class = who.Objects.Class
	} else if class == nil && l.scenario.Capture != nil {
		return ""
	} else if class == nil {
		hint := l.Hint(holder, read.Names(l.design.Classes, func(c *model.Class) string { return c.Name }))
		if hint == "" {
			hint = l.hint(holder)
		}
		return fmt.Sprintf("unknown class or object %q%s", holder, hint)
	}
	name, _, _ := strings.Cut(rest, ".")
	if !dotted || !l.usable(class) || model.Find(l.Finder, class.Fields, name) != nil || class.Call(name) != nil {
		return ""
	}
	return fmt.Sprintf("class %s has no field or call %q%s", class.Name, name, l.Hint(name, read.Names(class.Fields, read.FieldName)))
}
