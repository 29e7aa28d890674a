package lookup

import (
	"fmt"
	"slices"

	"github.com/repwright/repwright/internal/design/jsonvalue"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/preview/internal/store"
	"github.com/repwright/repwright/preview/internal/why"
)

// fieldInFocus returns the selected field if a class has it, or nil.
func fieldInFocus(d *model.Design, class *model.Class, f insight.Focus) *model.Field {
	selected := d.Class(f.Class)
	if selected == nil || !class.Is(selected) {
		return nil
	}
	return class.Field(f.Member)
}

func (m moment) why(f insight.Focus) *insight.Why {
	life := m.run.Lives.At(f.Object, m.tick)
	switch {
	case m.run.Judge == nil:
		return m.whyRecorded(f.Object, life)
	case life == nil:
		return &insight.Why{Object: f.Object, Verdict: "Does not exist yet", Lines: []string{f.Object + " does not exist at this tick."}}
	}
	w := &insight.Why{Object: life.Name, ID: life.ID, Class: life.Class}
	field := fieldInFocus(m.design, life.Class, f)
	if field != nil {
		w.Field = field.Name
	}
	answer := why.Ask(m, m.Object(life.ID), field)
	w.Relevant, w.Step, w.Lines, w.Verdict, w.Good = answer.Relevant, answer.Step, answer.Lines, answer.Verdict, answer.Good
	var held []value.Value
	var due []bool
	if m.client.Present() {
		due = m.Explain(life.ID).Due
	}
	c := m.copies().Of(life.ID)
	if c != nil {
		held, w.Held, w.Quality = c.Fields, true, m.qualityOf(c, m.served()[life.ID])
	}
	w.Fields = fieldStates(life.Class, m.State(life.ID), held, due, namesOf(m.run))
	return w
}

func (m moment) whyRecorded(name string, life *store.Life) *insight.Why {
	if life == nil {
		return &insight.Why{Object: name, Verdict: "Not here yet", Lines: []string{name + " has not arrived yet."}}
	}
	w, c := &insight.Why{Object: name, ID: life.ID, Class: life.Class, Verdict: "Removed"}, m.copies().Of(life.ID)
	switch {
	case c != nil:
		w.Relevant, w.Held, w.Good, w.Verdict = true, true, true, "Received"
		w.Lines = []string{
			fmt.Sprintf("%s arrived at tick %d.", name, life.Spawned), fmt.Sprintf("Its values are those of the server's tick %d.", c.Tick),
		}
		w.Fields = fieldStates(life.Class, nil, c.Fields, slices.Repeat([]bool{true}, len(c.Fields)), namesOf(m.run))
	case life.Ended <= m.tick:
		w.Lines = []string{fmt.Sprintf("%s was removed at tick %d: %s.", name, life.Ended, life.Removal)}
	default:
		w.Lines = []string{name + " has been removed, and returns later."}
	}
	return w
}

// fieldStates sets two sides' values beside each other. Either side may have none.
func fieldStates(class *model.Class, server, client []value.Value, due []bool, names jsonvalue.Names) []insight.FieldState {
	states := make([]insight.FieldState, len(class.Fields))
	for i, f := range class.Fields {
		s := &states[i]
		s.Name, s.Due = f.Name, f.Derive != nil || i < len(due) && due[i]
		if i < len(server) && f.Derive == nil {
			s.Server = jsonvalue.Brief(f.Type, server[i], names)
		}
		if i < len(client) && !f.Local {
			s.Client = jsonvalue.Brief(f.Type, client[i], names)
			s.Same = s.Server == "" || value.Equal(server[i], client[i])
		}
	}
	return states
}
